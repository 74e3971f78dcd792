import subprocess
import sys

# In a process of its own, since other tests have already loaded models in this one.
SCRIPT = """
import gc, logging, os, random, signal, sys, warnings
import numpy, torch

def state():
    return {
        "folder": os.getcwd(),
        "environment": dict(os.environ),
        "logging": (logging.root.level, list(logging.root.handlers), logging.root.manager.disable),
        "seeds": (random.getstate(), numpy.random.get_state()[1].tolist(), torch.get_rng_state().tolist()),
        "threads": (torch.get_num_threads(), torch.get_num_interop_threads()),
        "torch": (torch.is_grad_enabled(), torch.get_default_dtype(), torch.get_float32_matmul_precision()),
        "backends": (torch.backends.mkldnn.enabled, torch.backends.quantized.engine),
        "python": (sys.getrecursionlimit(), gc.isenabled(), sys.stdout.encoding, list(warnings.filters)),
        "signals": (signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)),
    }

torch.set_num_threads(3)
before = state()
import srl_neural
assert srl_neural.load().label("Nam giúp Huy.") and srl_neural.load(language="ml").label("അമ്മ വന്നു.")
print([name for name, value in state().items() if value != before[name]])
"""


def test_loading_and_labelling_change_no_global_state_and_print_nothing():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("[]\n", "")
