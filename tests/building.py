"""Builds a project's wheel, and unpacks it as an installer would."""

import subprocess
import sys
import zipfile


def unpacked_wheel(project, into):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(into / "dist")]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    with zipfile.ZipFile(next(into.glob("dist/*.whl"))) as wheel:
        wheel.extractall(into / "site")
    return into / "site"
