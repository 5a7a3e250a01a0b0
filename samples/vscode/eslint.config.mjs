import typescript from "typescript-eslint";

export default [
  { ignores: ["out", "eslint.config.mjs"] },
  ...typescript.configs.strictTypeChecked,
  { languageOptions: { parserOptions: { projectService: true } } },
];
