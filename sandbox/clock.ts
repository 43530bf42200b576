// The time as the stand-ins see it. It is the machine's, until `Sandbox.setClock` moves it, and all
// sandboxes of one process share it.
let offsetMs = 0;

export function now(): number {
  return Date.now() + offsetMs;
}

export function setClockOffset(ms: number): void {
  offsetMs = ms;
}
