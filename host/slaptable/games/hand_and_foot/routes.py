"""Hand and Foot's presets, and the house rules saved at this table."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import PlainTextResponse, Response
from pydantic import BaseModel, Field

from slaptable.games import (
    ANYONE_AT_THE_TABLE,
    LARGEST_TOML_BYTES,
    SCREEN_OR_HOST,
    Body,
    Storage,
    parse_toml,
)
from slaptable.games.hand_and_foot.questions import QUESTIONS, rules_from
from slaptable.games.hand_and_foot.rule_files import rules_toml
from slaptable.games.hand_and_foot.saved_rules import SavedRules
from slaptable_engine.hand_and_foot.pad.blank_sheet import blank_sheet
from slaptable_engine.hand_and_foot.pad.wire import BlankSheet
from slaptable_engine.hand_and_foot.rules.contradictions import shortages
from slaptable_engine.hand_and_foot.rules.form import FormSection
from slaptable_engine.hand_and_foot.rules.house_rules import (
    LONGEST_NAME,
    MOST_STAGES,
    load_rules,
    rules_form,
    rules_mapping,
)
from slaptable_engine.hand_and_foot.rules.model import Rules
from slaptable_engine.hand_and_foot.rules.presets import DEFAULT_PRESET, SUMMARIES, TITLES
from slaptable_engine.hand_and_foot.rules.rule_sheet import rule_sheet, summary
from slaptable_engine.hand_and_foot.rules.table_setup import TableSetup, team_counts
from slaptable_engine.hand_and_foot.rules.wire import RulesMapping

router = APIRouter(prefix="/house-rules", tags=["house rules"])

_Storage = Annotated[Storage, Depends()]
_FILE = {"content": {"application/toml": {"schema": {"type": "string"}}}, "required": True}


class TableSize(BaseModel):
    players: int
    decks: int
    teams: Annotated[list[int], Field(description="Each possible number of teams")]
    usual_teams: int


class Described(BaseModel):
    name: str
    title: Annotated[str, Field(description="The name to show, which is unique")]
    id: Annotated[str, Field(description="A preset's name, or the title of other rules")]
    summary: str
    rules: RulesMapping
    tables: list[TableSize]


class Binned(BaseModel):
    number: int
    name: str
    summary: str


class RuleLimits(BaseModel):
    longest_name: int = LONGEST_NAME
    most_changing_rounds: int = MOST_STAGES
    largest_file_bytes: int = LARGEST_TOML_BYTES


class RulesOnOffer(BaseModel):
    default: str
    presets: list[Described]
    saved: list[Described]
    binned: list[Binned]
    damaged: Annotated[list[str], Field(description="Saved rules that cannot be read, by name")]
    limits: RuleLimits = RuleLimits()


class QuestionAsked(BaseModel):
    name: str
    words: str
    answers: list[str]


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
    opened: Annotated[
        dict[str, Any] | None,
        Field(description="Those rules as you read them. The save is refused if they changed"),
    ] = None


class Answered(Body):
    answers: Annotated[
        dict[str, int],
        Field(
            description="For any of the questions, the place of its answer, from 0",
            examples=[{"end": 0}],
        ),
    ]


class Restoring(Body):
    number: Annotated[int, Field(description="The number that the rules have in the bin")]


@router.get("", dependencies=ANYONE_AT_THE_TABLE)
async def list_rules(storage: _Storage) -> RulesOnOffer:
    """The presets, and the rules saved or binned here."""
    return await storage.read(lambda documents: _on_offer(SavedRules(documents)))


@router.get("/form", dependencies=ANYONE_AT_THE_TABLE)
async def describe_keys() -> list[FormSection]:
    """Every key with its type, label and help, from which a form can be made."""
    return rules_form()


@router.get("/questions", dependencies=ANYONE_AT_THE_TABLE)
async def list_questions() -> list[QuestionAsked]:
    """A few plain questions that find a family's rules."""
    return [
        QuestionAsked(name=name, words=words, answers=[answer.words for answer in answers])
        for name, words, answers in QUESTIONS
    ]


@router.post("/answers", dependencies=ANYONE_AT_THE_TABLE)
async def find_rules(answered: Answered) -> Described:
    """The nearest preset, changed to agree with these answers. Saves nothing."""
    return _described(rules_from(answered.answers))


@router.post("/check", dependencies=ANYONE_AT_THE_TABLE)
async def check_rules(offered: Offered) -> Described:
    """Complete these rules, or refuse them with the reason. Saves nothing."""
    return _described(load_rules(offered.rules), is_preset=isinstance(offered.rules, str))


@router.post("/sheet", dependencies=ANYONE_AT_THE_TABLE)
async def put_in_words(offered: Offered) -> list[SheetSection]:
    """These rules in plain words."""
    return [SheetSection(**section._asdict()) for section in rule_sheet(load_rules(offered.rules))]


@router.post("/blank-sheet", dependencies=ANYONE_AT_THE_TABLE)
async def describe_blank_sheet(offered: Offered) -> BlankSheet:
    """What a paper score sheet for these rules has printed on it."""
    return blank_sheet(load_rules(offered.rules))


@router.post("/saved", dependencies=SCREEN_OR_HOST)
async def save_rules(storage: _Storage, saving: Saving) -> Described:
    """Save rules under their name, which must be free unless it is the one that they replace."""
    rules = load_rules(saving.rules)
    replaces = saving.replaces
    opened = None if saving.opened is None else load_rules(saving.opened)
    await storage.write(lambda documents: SavedRules(documents).save(rules, replaces, opened))
    return _described(rules)


@router.delete("/saved", status_code=204, dependencies=SCREEN_OR_HOST)
async def delete_rules(storage: _Storage, name: str) -> None:
    """Put saved rules in the bin. Games that were started with them keep their own copy."""
    await storage.write(lambda documents: SavedRules(documents).delete(name))


@router.post("/restore", dependencies=SCREEN_OR_HOST)
async def restore_rules(storage: _Storage, restoring: Restoring) -> Described:
    """Bring rules back from the bin. If their name has been taken, a number is added to it."""
    number = restoring.number
    return _described(await storage.write(lambda documents: SavedRules(documents).restore(number)))


@router.post("/import", dependencies=SCREEN_OR_HOST, openapi_extra={"requestBody": _FILE})
async def import_rules(request: Request) -> Described:
    """Read the bytes of a house-rule file. Saves nothing."""
    file = await asyncio.to_thread(parse_toml, await request.body())
    return _described(load_rules(file))


@router.get(
    "/export",
    dependencies=ANYONE_AT_THE_TABLE,
    response_class=Response,
    responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
)
async def export_rules(storage: _Storage, name: str) -> Response:
    """Saved rules as a house-rule file: their preset, and what differs from it."""
    rules = await storage.read(lambda documents: SavedRules(documents).find(name))
    return PlainTextResponse(rules_toml(rules))


def _on_offer(own: SavedRules) -> RulesOnOffer:
    return RulesOnOffer(
        default=DEFAULT_PRESET,
        presets=[_described(load_rules(name), is_preset=True) for name in SUMMARIES],
        saved=[_described(each.rules, each.mapping) for each in own.sets()],
        binned=[Binned(number=n, **label._asdict()) for n, label in own.binned().items()],
        damaged=own.damaged(),
    )


def _described(
    rules: Rules, mapping: RulesMapping | None = None, is_preset: bool = False
) -> Described:
    name = rules.name
    title = TITLES[name] if is_preset else name
    tables = [
        TableSize(
            players=players,
            decks=rules.decks_for(players),
            teams=team_counts(players),
            usual_teams=TableSetup.of(rules, players).teams,
        )
        for players in range(rules.fewest_players, rules.most_players + 1)
        if not any(shortages(rules, players))
    ]
    return Described.model_construct(  # The rules are checked already, and may be large.
        name=name,
        title=title,
        id=name if is_preset else title,
        summary=summary(rules),
        rules=mapping or rules_mapping(rules),
        tables=tables,
    )
