import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["example/dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
    },
  },
  { files: ["src/*node.js", "test/**"], languageOptions: { globals: globals.node } },
];
