import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { "max-len": ["error", 120], eqeqeq: "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
