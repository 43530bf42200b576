/** One measured number, with its target if it has one. */
export interface Figure {
  label: string;
  value: number;
  /** Printed after the value and the target, such as `ms` or `%`. */
  unit?: string;
  atMost?: number;
  atLeast?: number;
}

/** The `--name VALUE` pairs of the command line. `data` is an absolute path. */
export type BenchOptions = Readonly<Record<string, string | undefined>>;

/** A benchmark that cannot run, for want of its data say, gives the reason instead of figures. */
export type BenchResult = Figure[] | { skipped: string };

/** The default export of a `*.bench.ts` file. */
export type Benchmark = (options: BenchOptions) => BenchResult | Promise<BenchResult>;
