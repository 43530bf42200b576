/** Half of what a request may hold. */
const BATCH_BYTES = 1_000_000;

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
}

/** Groups rows into requests. One that is larger than a batch goes alone. */
export async function* batchesOf<Row>(
  rows: AsyncIterable<Row>,
  maxRows: number,
): AsyncGenerator<Row[]> {
  let batch: Row[] = [];
  let bytes = 0;
  for await (const row of rows) {
    const size = jsonBytes(row);
    if (batch.length === maxRows || (batch.length > 0 && bytes + size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(row);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
