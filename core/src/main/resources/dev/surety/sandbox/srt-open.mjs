// Runs a command under srt's file rules, with every host allowed.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

const [library, settings, command] = process.argv.slice(2);
const { SandboxManager } = await import(library);
await SandboxManager.initialize(JSON.parse(readFileSync(settings, "utf8")), async () => true);
spawn(await SandboxManager.wrapWithSandbox(command), { shell: true, stdio: "inherit" }).on(
  "exit",
  (code) => process.exit(code ?? 1),
);
