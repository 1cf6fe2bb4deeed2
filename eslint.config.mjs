// ci/lint runs ESLint through npx, so these packages are found beside it, and not in this folder.
import { createRequire } from "node:module";

const require = createRequire(process.argv[1]);
const { browser, node } = require("globals");

export default [
  { ignores: ["build/", "dist/", ".venv/"] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: browser } },
  { files: ["embed/js/**", "tests/**", "bench/**", "examples/**", "*.mjs"], languageOptions: { globals: node } },
];
