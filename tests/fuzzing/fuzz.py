"""Fuzzes one parser with atheris: `python -m tests.fuzzing.fuzz PARSER FOLDER [-max_total_time=300 ...]`.

FOLDER keeps the inputs that reach new code, and any crash. Each crash becomes a case in test_findings.py.
"""

import sys
from pathlib import Path

import atheris

if __name__ == "__main__":
    parser, corpus, options = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    # The hook stays in place while fuzzing, since most modules load on first use.
    with atheris.instrument_imports(include=["workbench"]):
        from tests.fuzzing import parsers

        (inputs := corpus / "inputs").mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(parsers.seeds(parser)):
            (inputs / f"seed-{number}").write_bytes(seed)
        arguments = [sys.argv[0], str(inputs), f"-artifact_prefix={corpus}/", "-timeout=20", *options]
        atheris.Setup(arguments, lambda data: parsers.attempt(parser, data) and None)
        atheris.Fuzz()
