import type { Hub } from "../hub.ts";
import { found } from "../refusal.ts";
import type { Input } from "./inputs.ts";

export function setDeliveryMode({ state }: Hub, { mode }: Input<"setDeliveryMode">): void {
  state.deliveryMode = mode;
}

export function releaseDeliveries(
  { state, webhooks }: Hub,
  { order }: Input<"releaseDeliveries">,
): void {
  const { held } = state;
  const first =
    order === "reverse"
      ? held.toReversed()
      : order.map((index) => found(held[index], `No delivery ${index}: ${held.length} are held.`));
  state.held = [];
  state.deliveryMode = "on";
  for (const event of [...first, ...held.filter((other) => !first.includes(other))])
    webhooks.send(event, false);
}

export function duplicateDelivery(
  { state, webhooks }: Hub,
  wanted: Input<"duplicateDelivery">,
): void {
  const delivery = state.deliveries.findLast(
    ({ guid, event }) => (wanted.guid ?? guid) === guid && (wanted.event ?? event) === event,
  );
  webhooks.send(found(delivery, "No such delivery."), true);
}

export function redeliver({ state, webhooks }: Hub): void {
  for (const delivery of state.deliveries) {
    if (!delivery.redelivery) webhooks.send(delivery, true);
  }
}
