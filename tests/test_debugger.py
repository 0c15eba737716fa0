"""With JupyterLab's debugger attached to the kernel, a check prints no warning."""

import subprocess

import pytest
from jupyter_client.manager import run_kernel
from support.oracle import LESSON


@pytest.mark.long
def test_a_check_under_the_debugger_is_silent():
    messages = []
    with run_kernel(stderr=subprocess.DEVNULL) as client:
        for number, command in enumerate(["initialize", "attach"], 1):
            request = {"type": "request", "seq": number, "command": command, "arguments": {"adapterID": "python"}}
            client.control_channel.send(client.session.msg("debug_request", request))
            assert client.get_control_msg(timeout=120)["content"]["success"]
        code = f"from hanoi_lesson import check\nmove = print\n{LESSON}print(check(hanoi).ok)"
        client.execute_interactive(code, output_hook=messages.append, timeout=120)
    streams = [message["content"] for message in messages if message["msg_type"] == "stream"]
    assert {stream["name"] for stream in streams} == {"stdout"} and streams[0]["text"].startswith("True")
