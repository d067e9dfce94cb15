/**
 * The pages that are not games, each at `#/name`.
 * @import { ExtraPage, RouteContext, RoutePage } from "../../lib/types.js"
 */
import { h, redraw, run } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { games } from "../catalog.js";
import { Context } from "../context.js";
import { close } from "../frame.js";
import { drawPage, pageAt } from "../modules.js";
import { table } from "../table.js";

/** @returns {ExtraPage[]} */
const routes = () => [
  { name: "history", title: "History", icon: "clock", module: "/static/history/page.js" },
  { name: "players", title: "Players", icon: "people", module: "/static/history/players.js" },
  ...games().flatMap((game) => game.extra_pages),
];

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const parts = () => location.hash.split("/").slice(1).filter(Boolean).map(decoded);

export const openRoute = () => routes().find(({ name }) => name === parts()[0]);

/** @implements {RouteContext} */
class Visit extends Context {
  get path() {
    return parts().slice(1);
  }

  /** @param {string} hash */
  navigate = (hash) => {
    location.hash = hash;
  };
}

/** @type {{name: string, context: Visit, hash: string | null} | null} */
let visit = null;

addEventListener("hashchange", () => {
  if (openRoute()?.name !== visit?.name) visit = null;
  close();
  redraw();
});

let lastChange = "";
// The table tells news when a person or a stored game changes. A result may also come or be undone.
table.addEventListener("view", () => {
  const { news, game } = table.view;
  const change = `${news?.id} ${game?.over ? game.version : ""}`;
  if (change !== lastChange) visit?.context.reload();
  lastChange = change;
});

/** @param {ExtraPage} route */
export function routeStage({ name, module }) {
  /** @type {RoutePage} */
  const page = pageAt(module);
  const content = drawPage(page, () => {
    if (visit?.name !== name) visit = { name, context: new Visit(page.local?.()), hash: null };
    const { context, hash } = visit;
    visit.hash = location.hash;
    if (hash !== location.hash) {
      context.reload();
      run(() => page.opened?.(context));
    }
    return page.page(context);
  });
  return h("main.stage.route", { key: location.hash }, content);
}

export const routeButtons = (look = "") =>
  routes().map((route) =>
    h(
      "a.button",
      {
        href: `#/${route.name}`,
        class: look,
        "aria-current": route.name === openRoute()?.name ? "page" : null,
      },
      icon(/** @type {Parameters<typeof icon>[0]} */ (route.icon)),
      h("span", null, route.title),
    ),
  );

export const routeLinks = (look = "") => h("nav.routes", { class: look }, routeButtons("quiet"));
