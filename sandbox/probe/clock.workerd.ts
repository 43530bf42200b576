// Moves the Worker's clock. workerd's own cannot be moved, so `Date` is replaced, and alarms are
// translated on their way to storage.
const RealDate = Date;
let offsetMs = 0;

function now(): number {
  return RealDate.now() + offsetMs;
}

const ShiftedDate = new Proxy(RealDate, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  get: (target, name) => (name === "now" ? now : Reflect.get(target, name)),
});

export function setClockOffset(ms: number): void {
  offsetMs = ms;
  globalThis.Date = ms === 0 ? RealDate : ShiftedDate;
}

export function shiftAlarms({ storage }: DurableObjectState): void {
  const [getAlarm, setAlarm] = [storage.getAlarm.bind(storage), storage.setAlarm.bind(storage)];
  storage.setAlarm = (time, options) => setAlarm(Number(time) - offsetMs, options);
  storage.getAlarm = async (options) => {
    const time = await getAlarm(options);
    return time === null ? null : time + offsetMs;
  };
}
