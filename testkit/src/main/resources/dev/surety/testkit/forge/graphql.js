// Runs GraphQL documents against GitHub's published schema, which refuses any that are invalid.
// Each line of input is {query, variables, root}; each line of output is {result, mutations}.
const modules = process.argv[1];
const graphql = require(`${modules}/graphql`);
const published = require(`${modules}/@octokit/graphql-schema/schema.json`);
const schema = graphql.buildClientSchema(published.data ?? published, { assumeValid: true });

/**
 * Serves a list from the fixture as one page of a connection.
 * @param {object[]} rows
 * @param {{first?: number, last?: number, after?: string}} page
 * @returns {object}
 */
function connection(rows, { first, last, after }) {
  if (!((first ?? last) <= 100)) throw new Error("A connection needs first or last, at most 100");
  const start = last ? Math.max(0, rows.length - last) : Number(after ?? 0);
  const end = Math.min(rows.length, start + (first ?? last));
  const pageInfo = { hasNextPage: end < rows.length, endCursor: String(end) };
  return { totalCount: rows.length, nodes: rows.slice(start, end), pageInfo };
}

/** @param {string} line */
function answer(line) {
  const { query, variables, root } = JSON.parse(line);
  /** @type {{name: string, input: object}[]} */
  const mutations = [];
  /** @type {import("graphql").GraphQLFieldResolver<any, unknown>} */
  const fieldResolver = (source, args, _, { fieldName, parentType, returnType }) => {
    if (parentType.name === "Mutation") {
      mutations.push({ name: fieldName, input: args.input });
      return {};
    }
    if (fieldName === "pullRequest" && args.number) {
      const found = source.pullRequests[args.number - 1];
      if (!found) throw new Error(`Could not resolve to a PullRequest with the number of ${args.number}.`);
      return found;
    }
    const value = source[fieldName];
    const paged = Array.isArray(value) && graphql.getNamedType(returnType).name.endsWith("Connection");
    return paged ? connection(value, args) : value;
  };
  const result = graphql.graphqlSync({ schema, source: query, variableValues: variables, rootValue: root, fieldResolver });
  console.log(JSON.stringify({ result, mutations }));
}

require("node:readline").createInterface({ input: process.stdin }).on("line", answer);
