/**
 * The form that starts a game of Hand and Foot, with real cards or dealt. It needs options.css.
 * @import { OptionsContext } from "../../lib/types.js"
 * @import { Described, Shelf, TableSize } from "../../house-rules/types.js"
 */
import { rulesTitle } from "../../house-rules/sheet.js";
import { h } from "../../lib/dom.js";
import { plural, upTo } from "../../lib/format.js";
import { recall, remember } from "../../lib/remembered.js";
import { badge } from "../../lib/seat.js";
import { choice, iconButton, setting, typed } from "../../lib/widgets.js";
import { suggestName } from "./team-names.js";

const LONGEST_NAME = 40;
// A family plays by the same rules every time.
const LAST_RULES = "hand-and-foot.rules";

/** @param {OptionsContext} context */
export function options(context) {
  /** @type {Shelf | null | undefined} */
  const shelf = context.load("/api/house-rules");
  if (!shelf) return null;
  const all = [...shelf.saved, ...shelf.presets];
  const named = (/** @type {string} */ name) => all.find((each) => each.name === name);
  const chosen = named(context.options.rules?.name ?? recall(LAST_RULES)) ?? named(shelf.default);
  if (!chosen) return null;
  context.options.rules = chosen.rules;
  const table = chosen.tables.find(({ players }) => players === context.seats.length);
  return h(
    ".stack",
    null,
    h(
      ".hf-rule-choices",
      { role: "group", "aria-label": "Rules" },
      all.map((each) => rulesButton(context, each, each === chosen)),
    ),
    h(
      "p.small",
      null,
      h("span.muted", null, chosen.summary, " "),
      h("a", { href: "#/house-rules" }, "Make your own rules"),
    ),
    table
      ? teams(context, table)
      : h("p.bad", null, `These rules do not suit ${plural(context.seats.length, "player")}.`),
  );
}

/** @param {OptionsContext} context @param {Described} described @param {boolean} chosen */
const rulesButton = (context, { name, rules }, chosen) =>
  h(
    "button.button",
    {
      type: "button",
      "aria-pressed": chosen,
      onclick() {
        context.options.rules = rules;
        remember(LAST_RULES, name);
      },
    },
    h("span.name", null, rulesTitle(rules)),
  );

/** @param {OptionsContext} context @param {TableSize} table */
function teams(context, table) {
  const { options } = context;
  if (!table.teams.includes(options.teams)) delete options.teams;
  const count = options.teams ?? table.usual_teams;
  const alone = count === table.players;
  options.team_names = upTo(alone ? 0 : count).map((team) => options.team_names?.[team - 1] ?? "");
  const decks = context.kind.dealt ? null : `You need ${plural(table.decks, "deck")}.`;
  return [
    setting(
      "Teams",
      choice({
        label: "Teams",
        value: count,
        options: table.teams.map((teams) => [
          teams,
          teams === table.players ? "Each alone" : `${teams} teams of ${table.players / teams}`,
        ]),
        onchange: (teams) => Object.assign(options, { teams }),
      }),
      [decks, !alone && " Partners sit apart."],
    ),
    h(".hf-team-names", null, !alone && upTo(count).map((team) => teamName(context, team, count))),
  ];
}

/** @param {OptionsContext} context @param {number} team @param {number} count */
function teamName(context, team, count) {
  const players = context.seats.filter((_, index) => index % count === team - 1);
  const rename = (/** @type {string} */ name) => {
    context.options.team_names[team - 1] = name;
  };
  return h(
    ".hf-team-name",
    null,
    h(
      "span.hf-badges",
      null,
      players.map(({ place }) => badge(place)),
    ),
    h("input", {
      "aria-label": `Name of team ${team}`,
      placeholder: players.map(({ name }) => name).join(" & "),
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      value: context.options.team_names[team - 1],
      oninput: (/** @type {Event} */ event) => rename(typed(event)),
    }),
    iconButton("hint", `Suggest a name for team ${team}`, () =>
      rename(suggestName(context.options.team_names)),
    ),
  );
}
