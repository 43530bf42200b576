// Runs before the first paint and before any module, whatever order the bundler gives those.

// zod would otherwise try `new Function`, which the content security policy reports.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

try {
  document.documentElement.dataset.theme = localStorage.getItem("winnow.theme") ?? "system";
} catch {
  // With storage blocked, the system's theme applies.
}
