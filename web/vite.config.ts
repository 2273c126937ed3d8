import { defineConfig } from "vite";

export default defineConfig({
  // So that the page works under any path.
  base: "./",
  build: { modulePreload: false },
});
