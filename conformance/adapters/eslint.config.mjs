import js from "@eslint/js";

// Run from conformance/, so that the report's page is checked too.
export default [
  js.configs.recommended,
  {
    rules: {
      // tsc knows the globals of Node and of the browser, and reports an unknown name.
      "no-undef": "off",
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
