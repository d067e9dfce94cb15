/**
 * The API's reference, drawn from its OpenAPI description so that it needs no internet.
 * @import { Child, Json } from "../lib/types.js"
 */
import { request } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { capital } from "../lib/format.js";

/** @param {string} name */
const anchor = (name) => `schema-${name}`;

/** @param {Child[]} parts @param {string} separator */
const joined = (parts, separator) => parts.map((part, index) => [index > 0 && separator, part]);

/** @param {Json} schema @returns {Child} */
function typeOf(schema) {
  if (schema.$ref) {
    const name = schema.$ref.split("/").at(-1);
    return h("a", { href: `#${anchor(name)}` }, name);
  }
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return joined(choices.map(typeOf), " or ");
  if (schema.enum || "const" in schema) return literals(schema.enum ?? [schema.const]);
  if (schema.type === "array") return ["list of ", typeOf(schema.items ?? {})];
  const { type = "anything", minimum, maximum, maxLength } = schema;
  return [
    type,
    minimum !== undefined && ` from ${minimum}`,
    maximum !== undefined && ` up to ${maximum}`,
    maxLength !== undefined && ` of up to ${maxLength} characters`,
  ];
}

/** @param {Json[]} values */
const literals = (values) =>
  joined(
    values.map((value) => h("code", null, JSON.stringify(value))),
    " or ",
  );

/** @param {string} name @param {Json} schema @param {boolean} required @param {string} [where] */
const field = (name, schema, required, where) => [
  h("dt", null, h("code", null, name), where && ` in the ${where}`),
  h(
    "dd",
    null,
    typeOf(schema),
    required && h("b", null, ", required"),
    schema.default !== undefined && [", default ", literals([schema.default])],
    schema.examples && [", such as ", literals(schema.examples)],
    schema.description && h("p.muted", null, schema.description),
  ),
];

/** @param {Json} schema */
const fields = (schema) =>
  Object.entries(schema.properties ?? {}).map(([name, inner]) =>
    field(name, inner, schema.required?.includes(name)),
  );

/** @param {Json} content */
const body = (content) =>
  joined(
    Object.entries(content).map(([type, { schema }]) =>
      type.includes("json") ? typeOf(schema ?? {}) : type,
    ),
    " or ",
  );

/** @param {Json} operation @param {Json} schemas */
function route(
  { method, path, description, summary, parameters = [], requestBody, responses },
  schemas,
) {
  const sent = requestBody?.content["application/json"]?.schema;
  const named = schemas[sent?.$ref?.split("/").at(-1)];
  return h(
    "details.panel",
    null,
    h(
      "summary",
      null,
      h("span.chip.method", { class: method }, method.toUpperCase()),
      h("code", null, path),
      h("span.muted", null, description ?? summary),
    ),
    h(
      "dl",
      null,
      parameters.map((/** @type {Json} */ one) =>
        field(one.name, one.schema ?? {}, one.required, one.in),
      ),
      named
        ? fields(named)
        : requestBody && [h("dt", null, "Body"), h("dd", null, body(requestBody.content))],
    ),
    h("h3.eyebrow", null, "Answers"),
    h(
      "dl",
      null,
      Object.entries(responses).map(([status, { description, content }]) => [
        h("dt", null, status),
        h("dd", null, description, content && [": ", body(content)]),
      ]),
    ),
  );
}

/** @param {Json} description */
function reference({ info, paths, components }) {
  const schemas = components?.schemas ?? {};
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      path,
      method,
      tag: operation.tags?.[0] ?? "other",
      ...operation,
    })),
  );
  return [
    h("h1", null, `${info.title} API `, h("span.chip", null, info.version)),
    h(
      "p.muted",
      null,
      "Drawn from ",
      h("a", { href: "/api/openapi.json" }, "openapi.json"),
      ". Roles, the view and the socket are described in ",
      h("code", null, "docs/api.md"),
      ".",
    ),
    [...new Set(operations.map(({ tag }) => tag))].map((tag) => [
      h("h2", null, capital(tag)),
      operations.filter((one) => one.tag === tag).map((one) => route(one, schemas)),
    ]),
    h("h2", null, "Shapes"),
    Object.entries(schemas).map(([name, schema]) =>
      h(
        "section.panel",
        { id: anchor(name) },
        h("h3", null, name),
        schema.description && h("p.muted", null, schema.description),
        schema.properties ? h("dl", null, fields(schema)) : h("p", null, typeOf(schema)),
      ),
    ),
  ];
}

const root = /** @type {Element} */ (document.getElementById("app"));
request("GET", "/api/openapi.json")
  .then(reference, (refusal) => h("p.bad", null, refusal.message))
  .then((content) => patch(root, h("main.reference.stack", null, content)));
