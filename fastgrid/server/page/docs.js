// The OpenAPI document, as a page on which each route can be tried.

import { byId, element } from "./dom.js";

const api = await (await fetch("openapi.json")).json();

/** A schema in the manner of TypeScript. A named one is spelled out at the end of the page. */
function shape(schema) {
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (schema.anyOf || schema.enum) return (schema.anyOf?.map(shape) ?? schema.enum.map((value) => `"${value}"`)).join(" | ");
  if (schema.items) return `[${shape(schema.items)}, …]`;
  if (!schema.properties) return schema.format ?? schema.type ?? "any";
  return `{${Object.entries(schema.properties).map(([key, part]) => `${key}: ${shape(part)}`).join(", ")}}`;
}

const contentOf = (part) => Object.values(part.content)[0];

function section(path, method, { description, parameters = [], requestBody, responses }) {
  const fields = parameters.map(({ name, schema }) => Object.assign(element("input"), { name, size: 6, placeholder: schema.default ?? "" }));
  const { schema, example } = requestBody ? contentOf(requestBody) : {};
  const value = typeof example === "string" ? example : JSON.stringify(example);
  const body = example ? Object.assign(element("textarea"), { rows: 3, value }) : Object.assign(element("input"), { type: "file" });
  const send = element("button", "main", "Try it"), reply = element("pre");
  body.ariaLabel = "Body";
  send.onclick = async () => {
    const query = new URLSearchParams(fields.filter((field) => field.value).map((field) => [field.name, field.value]));
    const answer = await fetch(`.${path}?${query}`, { method, body: schema && (body.files?.[0] ?? body.value) });
    reply.textContent = `${answer.status} ${await answer.text()}`;
  };
  const replies = Object.entries(responses).map(([code, part]) => `${code} ${code === "200" ? shape(contentOf(part).schema) : part.description}`);
  return element(
    "section", "", element("h2", "", `${method.toUpperCase()} ${path}`), element("p", "", description),
    element("pre", "", [...(schema ? [`Body ${shape(schema)}`] : []), ...replies].join("\n")),
    ...fields.map((field) => element("label", "", `${field.name} `, field)), schema ? body : "", send, reply,
  );
}

byId("about").textContent = api.info.description;
for (const [path, methods] of Object.entries(api.paths)) {
  for (const [method, operation] of Object.entries(methods)) document.body.append(section(path, method, operation));
}
for (const [name, { properties }] of Object.entries(api.components.schemas)) {
  const lines = Object.entries(properties).map(([key, part]) => `${key}: ${shape(part)}  ${part.description ?? ""}`);
  document.body.append(element("section", "", element("h2", "", name), element("pre", "", lines.join("\n"))));
}
