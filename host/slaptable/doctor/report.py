"""Findings on a terminal."""

from collections.abc import Iterable

import typer

from slaptable.doctor.findings import Finding

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red"}


def show(findings: Iterable[Finding]) -> None:
    for finding in findings:
        level = typer.style(f"{finding.level:4}", fg=_COLOURS[finding.level], bold=True)
        typer.echo(f"{level}  {finding.topic}: {finding.text}")
        for line in (finding.remedy or "").splitlines():
            typer.echo(f"      {line}")


def exit_if_failed(findings: Iterable[Finding]) -> None:
    if any(finding.level == "fail" for finding in findings):
        raise typer.Exit(1)
