// Lints and type-checks the core's page script as it runs: all its files as one function's body.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Linter } from "eslint";
import globals from "globals";
import { pageRules } from "../eslint.config.mjs";

const FOLDER = "src/xuexi_core/browser/js";
const LAST = "api.js";
const COMPILER_OPTIONS = {
  allowJs: true,
  checkJs: true,
  noEmit: true,
  target: "esnext",
  lib: ["esnext", "dom"],
  types: [],
  // What has a JSDoc type, or one that can be inferred, is checked; the rest need not have one.
  strict: false,
  strictBindCallApply: true,
  noImplicitThis: true,
  noFallthroughCasesInSwitch: true,
};

/** The lines of the joined script, each with the place that it came from. */
function joinedLines() {
  const names = readdirSync(FOLDER).filter((name) => name.endsWith(".js") && name !== LAST);
  const lines = [...names.sort(), LAST].flatMap((name) =>
    readFileSync(join(FOLDER, name), "utf8")
      .split(/\r?\n/)
      .map((text, index) => ({ text, place: `${FOLDER}/${name}:${index + 1}` })),
  );
  return [{ text: '(() => { "use strict";', place: FOLDER }, ...lines, { text: "})();", place: FOLDER }];
}

function lintFindings(source) {
  const config = { languageOptions: { sourceType: "script", globals: globals.browser }, rules: pageRules };
  return new Linter()
    .verify(source, config)
    .map(({ line, column, message, ruleId }) => ({ line, column, message: `${message} (${ruleId})` }));
}

function typeFindings(source) {
  const folder = mkdtempSync(join(tmpdir(), "xuexi-page-script-"));
  try {
    writeFileSync(join(folder, "page.js"), source);
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: COMPILER_OPTIONS }));
    const command = ["node_modules/typescript/bin/tsc", "--project", folder, "--pretty", "false"];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8" });
    const found = [...stdout.matchAll(/page\.js\((\d+),(\d+)\): error (.*)/g)];
    if (status !== 0 && !found.length) throw new Error(`tsc failed: ${stdout}${stderr}`);
    return found.map(([, line, column, message]) => ({ line: Number(line), column, message }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const lines = joinedLines();
const source = lines.map(({ text }) => text).join("\n");
const findings = [...lintFindings(source), ...typeFindings(source)];
for (const { line, column, message } of findings) console.log(`${lines[line - 1].place}:${column}: ${message}`);
console.log(`Page script: ${lines.length} lines, ${findings.length} problem(s)`);
process.exitCode = findings.length ? 1 : 0;
