/**
 * The pages that are not games, each at `#/name`.
 * @import { RouteContext, RoutePage } from "../../lib/types.js"
 */
import { h, redraw, run } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { Context } from "../context.js";
import { close } from "../frame.js";
import { drawPage, pageAt } from "../modules.js";

const ROUTES = /** @type {const} */ ([
  { name: "history", title: "History", picture: "clock", module: "history/page.js" },
  { name: "players", title: "Players", picture: "people", module: "history/players.js" },
  { name: "house-rules", title: "House rules", picture: "book", module: "house-rules/page.js" },
]);

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

const parts = () => location.hash.split("/").slice(1).filter(Boolean).map(decoded);

export const openRoute = () => ROUTES.find(({ name }) => name === parts()[0]);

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

/** @param {typeof ROUTES[number]} route */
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
  ROUTES.map((route) =>
    h(
      "a.button",
      {
        href: `#/${route.name}`,
        class: look,
        "aria-current": route === openRoute() ? "page" : null,
      },
      icon(route.picture),
      h("span", null, route.title),
    ),
  );

export const routeLinks = () => h("nav.routes", null, routeButtons("quiet"));
