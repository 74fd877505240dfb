import subprocess
import sys


def test_a_busy_child_ends_with_its_parent():
    """The child writes to our pipe too, so the output ends only when it does."""
    parent = """
import os, subprocess, time
subprocess.DEVNULL = None
from codemem.workspace.child import Child
child = Child("time")
child.call("time", seconds=90)
child.send("sleep", 90, seconds=90)
os._exit(3)
"""
    done = subprocess.run([sys.executable, "-c", parent], capture_output=True, timeout=45)
    assert done.returncode == 3
