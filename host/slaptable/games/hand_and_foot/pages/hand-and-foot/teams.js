/**
 * Each team's total and minimum, and the way into its pad.
 * @import { PadContext } from "./types.js"
 */
import { h } from "/static/lib/dom.js";
import { number, upTo } from "/static/lib/format.js";
import { icon } from "/static/lib/icons.js";
import { placeClass } from "/static/lib/seat.js";
import { button } from "/static/lib/widgets.js";
import { hasUnsaved, openDraft, written } from "./draft.js";
import { signed, teamPlace, teamTag } from "./sheet.js";

/** @param {PadContext} context @param {number} seat */
export const teamOf = (context, seat) =>
  context.state.teams.findIndex(({ seats }) => seats.includes(seat)) + 1;

/** Whether this is the table's screen or its host, who may have a seat too. @param {PadContext} context */
export const keepsAllScores = ({ you, view }) => !you || view.you.role === "host";

/** @param {PadContext} context @param {number} team */
const isMine = (context, team) => teamOf(context, context.you?.seat ?? 0) === team;

/** @param {PadContext} context @param {number} team */
export const mayEnter = (context, team) => keepsAllScores(context) || isMine(context, team);

/** @param {PadContext} context */
export const teamCards = (context) =>
  h(
    ".hf-teams",
    null,
    upTo(context.state.teams.length).map((team) => teamCard(context, team)),
  );

/** @param {PadContext} context @param {number} team */
function teamCard(context, team) {
  const { teams, sheet, round } = context.state;
  const { name, minimum, seats, sits_out } = teams[team - 1];
  const total = sheet.totals[team - 1];
  const last = sheet.rounds[sheet.counted - 1]?.[team - 1];
  const won = sheet.winners.includes(team);
  // A phone has its own team's button at the foot of the page.
  const withButton = round && keepsAllScores(context) && !isMine(context, team);
  const players = seats.map((seat) => context.seat(seat).name).join(" & ");
  const opensAt = ["Opens at ", h("b.figure", null, number(minimum ?? 0))];
  return h(
    "section.panel.hf-team",
    { "aria-label": name, class: [placeClass(teamPlace(context, teams[team - 1])), won && "lit"] },
    h("h2", null, teamTag(context, teams[team - 1]), won && icon("trophy")),
    players !== name && h("p.hf-players.name.muted.small", null, players),
    last && !sits_out && h("p.hf-last.muted.small", null, `last ${signed(last.total)}`),
    h("p.hf-total", null, h("b.figure.pop", { key: total }, number(total))),
    round && h("p.hf-minimum", null, sits_out ? "Has left" : opensAt),
    withButton && scoreButton(context, round.number, team),
  );
}

/** @param {PadContext} context @param {number} round @param {number} team */
export function scoreButton(context, round, team) {
  const entered = written(context, { round, team });
  const { name, sits_out } = context.state.teams[team - 1];
  if (sits_out) return null;
  const [verb, words] = entered ? ["Change", number(entered.score.total)] : ["Enter", "Score"];
  const mine = isMine(context, team);
  const usual = mine ? `${verb} score${entered ? `: ${words}` : ""}` : words;
  const unsaved = hasUnsaved(context, { round, team });
  const label = unsaved ? "Not saved yet" : usual;
  return button(h("span", null, label), () => openDraft(context, round, team), {
    class: ["hf-enter", !entered && "primary", mine && "big"],
    icon: entered && !unsaved ? "check" : "edit",
    "aria-description": unsaved ? label : null,
    "aria-label": `${verb} score for ${name}`,
  });
}
