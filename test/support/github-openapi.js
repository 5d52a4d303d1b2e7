// Holds requests to GitHub's OpenAPI description, and to two rules that it leaves out: no unknown field, no long text.
import fs from 'node:fs';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

const LONGEST = { body: 65_536, title: 256, description: 140 };

const closeObjects = (_key, node) =>
  node?.type === 'object' && node.properties ? { ...node, additionalProperties: false } : node;
const extract = fs.readFileSync(new URL('../fixtures/github/operations.json', import.meta.url), 'utf8');
const operations = JSON.parse(extract, closeObjects).operations.map((operation) => ({
  ...operation,
  pattern: new RegExp(`^${operation.route.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
}));

const options = { strict: false, allErrors: true, logger: false };
const exact = addFormats(new Ajv(options));
const fromText = addFormats(new Ajv({ ...options, coerceTypes: true }));
const faults = (ajv, schema, value) => (ajv.validate(schema, value) ? [] : [ajv.errorsText()]);

/** `{ id, status, params, problems }`, or null for a route that the extract lacks. */
export function checkRequest(method, url, body) {
  const operation = operations.find((item) => item.method === method && item.pattern.test(url.pathname));
  if (!operation) return null;
  const inPath = Object.entries(operation.pattern.exec(url.pathname).groups ?? {});
  const query = Object.fromEntries(url.searchParams);
  operation.querySchema ??= { type: 'object', properties: operation.query, additionalProperties: false };
  const problems = [
    ...faults(fromText, operation.querySchema, query),
    ...(operation.body ? faults(exact, operation.body, body) : body ? ['it takes no body'] : []),
    ...Object.entries(LONGEST)
      .filter(([field, longest]) => body?.[field]?.length > longest)
      .map(([field, longest]) => `${field} is too long (maximum is ${longest} characters)`),
  ];
  const params = Object.fromEntries(inPath.map(([name, value]) => [name, decodeURIComponent(value)]));
  return { id: operation.id, status: operation.status, params: { ...params, ...query, ...body }, problems };
}
