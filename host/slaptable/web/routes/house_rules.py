"""Hand and Foot's presets, and the house rules saved at this table."""

from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from slaptable.house_rules import rules_toml
from slaptable.store.rule_shelf import RuleShelf
from slaptable.typed_toml import parse_toml
from slaptable.web.context import ANYONE_AT_THE_TABLE, SCREEN_ONLY, Body, Here
from slaptable_engine.hand_and_foot.contradictions import shortages
from slaptable_engine.hand_and_foot.house_rules import load_rules, rules_form, rules_mapping
from slaptable_engine.hand_and_foot.presets import DEFAULT_PRESET, SUMMARIES
from slaptable_engine.hand_and_foot.rule_sheet import rule_sheet, summary
from slaptable_engine.hand_and_foot.rules import Rules
from slaptable_engine.hand_and_foot.seating import Seating, team_counts

router = APIRouter(prefix="/house-rules", tags=["house rules"])

_FILE = {"content": {"application/toml": {"schema": {"type": "string"}}}, "required": True}


class TableSize(BaseModel):
    players: int
    decks: int
    teams: Annotated[list[int], Field(description="Each possible number of teams")]
    usual_teams: int


class Described(BaseModel):
    name: str
    summary: str
    rules: Annotated[dict[str, Any], Field(description="Every key, shaped like a house-rule file")]
    tables: list[TableSize]


class Shelf(BaseModel):
    default: str
    presets: list[Described]
    saved: list[Described]


class FormSection(BaseModel):
    section: str
    title: str
    keys: list[dict[str, Any]]


class SheetSection(BaseModel):
    title: str
    lines: list[str]
    points: list[tuple[str, int]]


class Offered(Body):
    rules: Annotated[
        str | dict[str, Any],
        Field(
            description="A preset's name, or the keys of a house-rule file",
            examples=[{"extends": DEFAULT_PRESET, "name": "Lake house", "books": {"wild": 1500}}],
        ),
    ]


class Saving(Offered):
    replaces: Annotated[str | None, Field(description="Saved rules to change or rename")] = None


@router.get("", dependencies=ANYONE_AT_THE_TABLE)
async def list_rules(here: Here) -> Shelf:
    """The presets, and the rules saved here."""
    saved = await here.call(lambda table: RuleShelf(table.store.documents).saved())
    return Shelf(
        default=DEFAULT_PRESET,
        presets=[_described(load_rules(name)) for name in SUMMARIES],
        saved=[_described(rules) for rules in saved],
    )


@router.get("/form", dependencies=ANYONE_AT_THE_TABLE)
async def describe_keys() -> list[FormSection]:
    """Every key with its type, label and help, from which a form can be made."""
    return [FormSection(**section) for section in rules_form()]


@router.post("/check", dependencies=ANYONE_AT_THE_TABLE)
async def check_rules(offered: Offered) -> Described:
    """Complete these rules, or refuse them with the reason. Saves nothing."""
    return _described(load_rules(offered.rules))


@router.post("/sheet", dependencies=ANYONE_AT_THE_TABLE)
async def put_in_words(offered: Offered) -> list[SheetSection]:
    """These rules in plain words."""
    return [SheetSection(**section._asdict()) for section in rule_sheet(load_rules(offered.rules))]


@router.post("/saved", dependencies=SCREEN_ONLY)
async def save_rules(here: Here, saving: Saving) -> Described:
    """Save rules under their name, which must be free unless it is the one that they replace."""
    rules = load_rules(saving.rules)
    await here.call(lambda table: RuleShelf(table.store.documents).save(rules, saving.replaces))
    return _described(rules)


@router.delete("/saved", status_code=204, dependencies=SCREEN_ONLY)
async def delete_rules(here: Here, name: str) -> None:
    """Games that were started with these rules keep their own copy."""
    await here.call(lambda table: RuleShelf(table.store.documents).delete(name))


@router.post("/import", dependencies=SCREEN_ONLY, openapi_extra={"requestBody": _FILE})
async def import_rules(request: Request) -> Described:
    """Read the bytes of a house-rule file. Saves nothing."""
    return _described(load_rules(parse_toml(await request.body())))


@router.get("/export", dependencies=ANYONE_AT_THE_TABLE, response_class=PlainTextResponse)
async def export_rules(here: Here, name: str) -> str:
    """Saved rules as a house-rule file: their preset, and what differs from it."""
    return rules_toml(await here.call(lambda table: RuleShelf(table.store.documents).find(name)))


def _described(rules: Rules) -> Described:
    tables = [
        TableSize(
            players=players,
            decks=rules.decks_for(players),
            teams=team_counts(players),
            usual_teams=Seating.of(rules, players).teams,
        )
        for players in range(rules.fewest_players, rules.most_players + 1)
        if not any(shortages(rules, players))
    ]
    return Described(
        name=rules.name, summary=summary(rules), rules=rules_mapping(rules), tables=tables
    )
