import js from "@eslint/js";
import globals from "globals";

export const pageRules = {
  ...js.configs.recommended.rules,
  eqeqeq: ["error", "smart"],
  "no-eval": "error",
  "no-implied-eval": "error",
  "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
  "no-var": "error",
  "prefer-const": ["error", { destructuring: "all" }],
};

export default [
  // The core's page script is one function in many files: check_page_script.mjs checks it whole.
  { ignores: ["**/.*/", "**/dist/", "src/xuexi_core/browser/js/"] },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser }, rules: pageRules },
  {
    // A plugin's page script declares functions that its Python code calls.
    files: ["plugins/*/src/*/js/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }] },
  },
  { files: ["**/*.mjs", "**/bundle.js"], languageOptions: { globals: globals.node }, rules: pageRules },
];
