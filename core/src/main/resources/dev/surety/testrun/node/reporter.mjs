// A reporter for `node --test`: a line of JSON for each test, with its file and its suites.
// It runs on the project's own Node, which may be an old one.
import { resolve } from "node:path";

/** @param {AsyncIterable<{type: string, data: any}>} events */
export default async function* report(events) {
  const titles = [];
  const printed = new Map();
  yield "{}\n";
  for await (const { type, data } of events) {
    if (type === "test:start") {
      titles.splice(data.nesting, Infinity, data.name);
    } else if (type === "test:stderr") {
      const file = resolve(data.file);
      printed.set(file, ((printed.get(file) ?? "") + data.message).slice(-2000));
    } else if (type === "test:pass" || type === "test:fail") {
      const error = data.details?.error;
      const failedItself = error && error.failureType !== "subtestsFailed";
      if (data.details?.type === "suite" && !failedItself) continue;
      const ended = type === "test:pass" ? "passed" : "failed";
      const crashed = error?.exitCode !== undefined;
      yield JSON.stringify({
        file: data.file,
        name: [...titles.slice(0, data.nesting), data.name].join(" > "),
        status: data.skip || data.todo ? "skipped" : ended,
        message: crashed ? printed.get(data.file) : (error?.cause?.stack ?? error?.message),
      }) + "\n";
    }
  }
}
