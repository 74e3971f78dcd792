"""`scripts/benchmark.py units`."""


def units() -> None:
    """Compare constituents with words as the units that tag raw text, with and without their features."""
    from srl_neural.experiments.units import compare_units

    print("| units and features | F1 on dev |\n| --- | --- |")
    for name, f1 in compare_units():
        print(f"| {name} | {f1:.1f} |", flush=True)
