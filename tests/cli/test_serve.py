import subprocess

import httpx

from srl_neural.experiments.table_speed import COMMAND


def test_it_serves_on_loopback_logs_nothing_and_stops_quietly():
    command = [*COMMAND, "serve", "--port", "0", "--language", "ml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            answer = httpx.post(f"{url}events", json={"texts": ["അമ്മ പുസ്തകം വായിച്ചു."]}, trust_env=False, timeout=60)
            assert [(event["who"], event["what"]) for event in answer.json()["events"]] == [("അമ്മ", "പുസ്തകം")]
        finally:
            process.terminate()
        assert (process.stdout.read(), process.wait()) == ("", 143)
