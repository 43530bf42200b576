import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: import.meta.dirname,
  plugins: [react()],
  build: {
    // The first that know light-dark(), which every colour is written in.
    target: ["chrome123", "firefox120", "safari17.5"],
    // The content security policy allows no font from a data: URL.
    assetsInlineLimit: 0,
    // Says which files a page loads, for bench/dashboard.bench.ts.
    manifest: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
  },
});
