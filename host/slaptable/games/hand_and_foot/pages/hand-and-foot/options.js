/**
 * The form that starts a game of Hand and Foot, with real cards or dealt. It needs options.css
 * and keepsakes.css.
 * @import { OptionsContext } from "/static/lib/types.js"
 * @import { Described, RulesOnOffer, TableSize } from "../house-rules/types.js"
 */

import { h } from "/static/lib/dom.js";
import { plural, upTo } from "/static/lib/format.js";
import { recall, remember } from "/static/lib/remembered.js";
import { badge, nameTag } from "/static/lib/seat.js";
import { textField } from "/static/lib/text-field.js";
import { choice, iconButton, setting, typed } from "/static/lib/widgets.js";
import { blankSheetButton } from "./keepsakes.js";
import { suggestName } from "./team-names.js";

const LONGEST_NAME = 40;
// A family plays by the same rules every time.
const LAST_RULES = "hand-and-foot.rules";

/** @param {OptionsContext} context */
export function options(context) {
  /** @type {RulesOnOffer | null | undefined} */
  const offer = context.load("/api/house-rules");
  if (offer === null) return h("p.bad", null, "Your house rules could not be read. Try again.");
  if (!offer) return null;
  const all = [...offer.saved, ...offer.presets];
  const chosen = chosenOf(all, context.options.rules) ?? withId(all, offer.default);
  if (!chosen) return null;
  context.options.rules = chosen.rules;
  const table = chosen.tables.find(({ players }) => players === context.seats.length);
  return h(
    ".stack.hf-options",
    null,
    missing(offer, chosenOf(all, undefined)),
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
      ? [teams(context, table), first(context)]
      : h("p.bad", null, `These rules do not suit ${plural(context.seats.length, "player")}.`),
    !context.kind.dealt &&
      setting(
        "Or use a pen",
        blankSheetButton(context, chosen.rules, context.options.teams ?? table?.usual_teams ?? 2),
      ),
  );
}

/** Other rules must not stand in for a family's own without a word.
 * @param {RulesOnOffer} offer @param {Described | undefined} remembered */
function missing({ damaged }, remembered) {
  const last = recall(LAST_RULES);
  const words = damaged.map((name) => `The rules “${name}” are damaged.`);
  if (last && !remembered) words.unshift(`${last} is not on offer.`);
  return words.length > 0 && h("p.bad", { role: "alert" }, words.join(" "));
}

/** @param {OptionsContext} context */
function first({ options, seats }) {
  if (options.first > seats.length) delete options.first;
  return setting(
    "Who starts",
    choice({
      label: "Who starts",
      value: options.first ?? 1,
      options: seats.map((seat, index) => [index + 1, nameTag(seat)]),
      onchange: (first) => Object.assign(options, { first }),
    }),
    "It moves one seat left each round.",
  );
}

/** @param {Described[]} all @param {string | null} id */
const withId = (all, id) => all.find((each) => each.id === id);

/** Saved rules may share a name with a later preset, but not what they extend too.
 * @param {Described[]} all @param {Described["rules"] | undefined} picked */
function chosenOf(all, picked) {
  if (picked) {
    return all.find(({ name, rules }) => name === picked.name && rules.extends === picked.extends);
  }
  const last = recall(LAST_RULES);
  return withId(all, last) ?? all.find(({ name }) => name === last);
}

/** @param {OptionsContext} context @param {Described} described @param {boolean} chosen */
const rulesButton = (context, { id, title, rules }, chosen) =>
  h(
    "button.button",
    {
      type: "button",
      "aria-pressed": chosen,
      onclick() {
        context.options.rules = rules;
        remember(LAST_RULES, id);
      },
    },
    h("span.name", null, title),
  );

/** These outlast a change in the number of teams, as when somebody joins.
 * @param {OptionsContext} context @returns {string[]} */
function typedNames({ local }) {
  local.teamNames ??= [];
  return local.teamNames;
}

/** @param {OptionsContext} context @param {TableSize} table */
function teams(context, table) {
  const { options } = context;
  if (!table.teams.includes(options.teams)) delete options.teams;
  const count = options.teams ?? table.usual_teams;
  const alone = count === table.players;
  options.team_names = upTo(alone ? 0 : count).map((team) => typedNames(context)[team - 1] ?? "");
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
    // A game against bots has seats of its own, which cannot be swapped.
    context.seats === context.view.seats && partners(context, count),
    h(".hf-team-names", null, !alone && upTo(count).map((team) => teamName(context, team, count))),
  ];
}

/** Choosing a partner swaps two seats. The last team is whoever is left. @param {OptionsContext} context @param {number} count */
function partners(context, count) {
  const teams = upTo(count).map((team) =>
    context.seats.filter((_, index) => index % count === team - 1),
  );
  const inOrder = teams.flat();
  return teams.slice(0, -1).flatMap(([captain, ...others]) =>
    others.map((partner, index) => {
      const label = `${captain.name}’s ${index ? "other " : ""}partner`;
      return setting(
        label,
        choice({
          label,
          value: partner.place,
          options: inOrder
            .slice(inOrder.indexOf(partner))
            .sort((one, other) => one.name.localeCompare(other.name))
            .map((seat) => [seat.place, nameTag(seat)]),
          onchange: (other) => context.api("POST", `/api/places/${partner.place}/swap`, { other }),
        }),
      );
    }),
  );
}

/** @param {OptionsContext} context @param {number} team @param {number} count */
function teamName(context, team, count) {
  const players = context.seats.filter((_, index) => index % count === team - 1);
  const rename = (/** @type {string} */ name) => {
    context.options.team_names[team - 1] = name;
    typedNames(context)[team - 1] = name;
  };
  return h(
    ".hf-team-name",
    null,
    h(
      "span.hf-badges",
      null,
      players.map(({ place }) => badge(place)),
    ),
    textField("input", {
      "aria-label": `Name of team ${team}`,
      placeholder: players.map(({ name }) => name).join(" & "),
      longest: LONGEST_NAME,
      autocomplete: "off",
      value: context.options.team_names[team - 1],
      oninput: (/** @type {Event} */ event) => rename(typed(event)),
    }),
    iconButton("hint", `Suggest a name for team ${team}`, () =>
      rename(suggestName(context.options.team_names)),
    ),
  );
}
