import js from "@eslint/js";
import globals from "globals";

// Bots' names, beliefs and chat reach the page, and must never be read as markup.
const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Build elements with dom.js, so that text stays text.",
}));

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markup] } },
  { files: ["crates/viewer/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/*/tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
