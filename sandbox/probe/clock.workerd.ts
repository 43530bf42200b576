// Moves the Worker's clock. workerd's own cannot be moved, so `Date` is replaced, and alarms are
// translated on their way to storage.
const realNow = Date.now.bind(Date);
let offsetMs = 0;

const ShiftedDate = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget),
});

export function setClockOffset(ms: number): void {
  offsetMs = ms;
  globalThis.Date = ShiftedDate;
  Date.now = () => realNow() + ms;
}

export function shiftAlarms({ storage }: DurableObjectState): void {
  const [getAlarm, setAlarm] = [storage.getAlarm.bind(storage), storage.setAlarm.bind(storage)];
  storage.setAlarm = (time, options) => setAlarm(Number(time) - offsetMs, options);
  storage.getAlarm = async (options) => {
    const time = await getAlarm(options);
    return time === null ? null : time + offsetMs;
  };
}
