"""Runs the benchmarks, each in a process of its own: python -m tests.bench [--quick] [NAME ...]"""

import argparse
import ast
import os
import platform
import subprocess
import sys
import time
from pathlib import Path

FOLDER = Path(__file__).parent


def benchmarks():
    """The modules here that have a `main`, with their summaries. None is imported."""
    modules = {path.stem: ast.parse(path.read_bytes()) for path in sorted(FOLDER.glob("[!_]*.py"))}
    return {
        name: (ast.get_docstring(module) or "").partition("\n")[0]
        for name, module in modules.items()
        if any(isinstance(node, ast.FunctionDef) and node.name == "main" for node in module.body)
    }


def main():
    known = benchmarks()
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description="Measures Slaptable beside baselines. Run it on a quiet machine.",
        epilog="\n".join(f"{name:22}{summary}" for name, summary in known.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--quick", action="store_true", help="small samples, to see that they run")
    parser.add_argument("names", nargs="*", metavar="NAME", help="all of them if left out")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"there is no benchmark {unknown[0]!r}. Choose from: {', '.join(known)}.")

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    failed = []
    for name in arguments.names or known:
        print(f"\n== {name}: {known[name]}", flush=True)
        command = [sys.executable, "-u", "-m", f"tests.bench.{name}"]
        started_s = time.monotonic()
        if subprocess.call(command + ["--quick"] * arguments.quick, cwd=FOLDER.parents[1]):
            failed.append(name)
        print(f"({time.monotonic() - started_s:.0f} s; load average {os.getloadavg()[0]:.1f})")
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
