/**
 * Draws any form that the table describes. Ranges, defaults and labels all come from the table.
 * @import { Child, FieldView, FormView, Json, Widget } from "./types.js"
 */
import { h, run } from "./dom.js";
import { nameTag } from "./seat.js";
import { choice, setting, stepper, toggle } from "./widgets.js";

/**
 * @param {Pick<FormView, "fields" | "notes">} view
 * @param {(name: string, answer: Json) => unknown} onchange
 * @param {Record<string, Widget>} [widgets] each draws the field of its name instead of `control`
 */
export const form = ({ fields, notes }, onchange, widgets = {}) =>
  h(
    ".form",
    null,
    notes.length > 0 && h("p.bad", { role: "alert" }, [...new Set(notes)].join(" ")),
    fields.map((field) => {
      const draw = widgets[field.name] ?? control;
      const drawn = draw(field, (answer) => onchange(field.name, answer));
      return drawn && h(".form-field", { key: field.name }, drawn);
    }),
  );

/** Draws a field in the usual way, or nothing if its type is "other". @type {Widget} */
export function control(field, onchange) {
  const { type, label, help, answer: value, offers = [] } = field;
  if (type === "switch") {
    return [toggle(label, value, onchange), help && h("p.muted.small", null, help)];
  }
  if (type === "number") return setting(label, numberStepper(field, onchange), help);
  if (type !== "choice") return null;
  /** @type {[string, Child][]} */
  const options = offers.map(({ id, label: name, places }) => [
    id,
    places.length === 1 ? nameTag({ place: places[0], name }) : name,
  ]);
  const more = offers.find(({ id }) => id === value)?.help ?? "";
  return setting(label, choice({ label, value, options, onchange }), `${help} ${more}`.trim());
}

/** @param {FieldView} field @param {(answer: number) => unknown} onchange */
export const numberStepper = ({ label, answer: value, words, min, max, step }, onchange) =>
  stepper({ label, value, min, max, step, format: () => words, onchange });

/**
 * Keeps a form in step with the table. An answer shows at once, and quick ones arrive in order.
 * @template {FormView} View
 */
export class LiveForm {
  /** @type {View | undefined} */
  #view;
  /** These answers have been given, but are not in the fetched form yet.
   * @type {Map<string, {answer: Json}>} */
  #ahead = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  /** @type {string | undefined} */
  #followed;
  #fetch;
  #store;

  /** @param {() => Promise<View>} fetch @param {(name: string, answer: Json) => unknown} store */
  constructor(fetch, store) {
    this.#fetch = fetch;
    this.#store = store;
  }

  /** The form with the latest answers, or undefined until it is first fetched.
   * @returns {View | undefined} */
  get view() {
    const view = this.#view;
    /** @param {FieldView} field */
    const latest = (field) => ({ ...field, ...this.#ahead.get(field.name) });
    return view && { ...view, fields: view.fields.map(latest) };
  }

  /** @param {string} name @param {Json} answer */
  change = async (name, answer) => {
    const step = { answer };
    this.#ahead.set(name, step);
    try {
      await this.#inTurn(() => this.#store(name, answer));
    } finally {
      await this.settled();
      if (this.#ahead.get(name) === step) this.#ahead.delete(name);
    }
  };

  refresh = () => this.#inTurn(() => {});

  /** Fetches the form again if what it depends on has changed. Call it while drawing. @param {Json} cause */
  follow(cause) {
    const key = JSON.stringify(cause);
    if (key !== this.#followed) run(this.refresh);
    this.#followed = key;
  }

  /** Resolves once the view has every answer. */
  async settled() {
    while (this.#waiting) await this.#queue;
  }

  /** Runs `job` after those before it, and then fetches the form unless another job is waiting.
   * @param {() => unknown} job */
  #inTurn(job) {
    this.#waiting++;
    const done = this.#queue.then(async () => {
      try {
        await job();
        if (this.#waiting === 1) this.#view = await this.#fetch();
      } finally {
        this.#waiting--;
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
