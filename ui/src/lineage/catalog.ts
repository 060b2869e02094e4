/** Joins the runs of an application into one graph of datasets and their columns. */

import type { DatasetEvent, InputField, Name, RunEvent } from "./openlineage.ts";

export class Dataset {
  readonly columns = new Map<string, Column>();
  /** Stands for which rows there are, which joins and filters decide. */
  readonly rows: Column = new Column(this, null);
  readonly locations = new Set<string>();
  readonly reads: RunEvent[] = [];
  readonly writes: RunEvent[] = [];
  /** What it is made from, and whether the latest run that did so failed. */
  readonly inputs = new Map<Dataset, { failed: boolean }>();

  constructor(
    readonly id: string,
    readonly name: string,
    readonly isTable: boolean,
  ) {}

  /** A table's name, or the last part of a path. */
  get label(): string {
    return this.isTable ? this.name : (this.name.split("/").findLast(Boolean) ?? this.name);
  }

  get lastWriteFailed(): boolean {
    return this.writes.at(-1)?.eventType === "FAIL";
  }

  column(name: string): Column {
    const column = this.columns.get(name) ?? new Column(this, name);
    this.columns.set(name, column);
    return column;
  }
}

export class Column {
  type: string | undefined;
  /** Why there may be more sources than these. */
  readonly unknown = new Set<string>();
  readonly sources = new Map<Column, Link>();
  readonly dependents = new Map<Column, Link>();

  constructor(
    readonly dataset: Dataset,
    readonly name: string | null,
  ) {}

  get label(): string {
    return this.name ?? "its rows";
  }
}

export interface Link {
  /** Whether the value itself flows along it. */
  direct: boolean;
  /** Such as `aggregation` or `group by`. */
  roles: Set<string>;
}

const idOf = ({ namespace, name }: Name) => `${namespace}:${name}`;

/** The datasets, in order of appearance. */
export function catalogue(events: readonly RunEvent[]): Dataset[] {
  const runs = [...new Map(events.map((event) => [event.run.runId, event])).values()];
  // A table may be named by its location in one run, and by its name in another.
  const tables = new Map<string, Name>();
  for (const dataset of runs.flatMap((run) => [...run.inputs, ...run.outputs])) {
    const table = dataset.facets.symlinks?.identifiers[0];
    if (table) tables.set(idOf(dataset), table).set(idOf(table), table);
  }

  const datasets = new Map<string, Dataset>();
  function find(given: Name): Dataset {
    const table = tables.get(idOf(given));
    const id = idOf(table ?? given);
    const dataset = datasets.get(id) ?? new Dataset(id, (table ?? given).name, table !== undefined);
    datasets.set(id, dataset);
    if (!table || idOf(given) !== id) dataset.locations.add(locationOf(given));
    return dataset;
  }

  function describe(event: DatasetEvent): Dataset {
    const dataset = find(event);
    const columns = event.facets.schema ?? event.inputFacets?.emberbus_columns;
    for (const { name, type } of columns?.fields ?? []) {
      const column = dataset.column(name);
      column.type = type ?? column.type;
    }
    return dataset;
  }

  function derive(column: Column, fields: InputField[], unknown: string | undefined): void {
    if (unknown) column.unknown.add(unknown);
    for (const field of fields) {
      const source = find(field).column(field.field);
      for (const { type, subtype } of field.transformations) {
        connect(source, column, type === "DIRECT", subtype.toLowerCase().replace("_", " "));
      }
    }
  }

  for (const run of runs) {
    const inputs = run.inputs.map(describe);
    for (const input of inputs) input.reads.push(run);
    for (const event of run.outputs) {
      const output = describe(event);
      output.writes.push(run);
      for (const input of inputs) output.inputs.set(input, { failed: run.eventType === "FAIL" });
      for (const { errorMessage } of run.run.facets.extractionError?.errors ?? []) {
        output.rows.unknown.add(errorMessage);
      }
      const lineage = event.facets.columnLineage;
      for (const [name, { inputFields, unknown }] of Object.entries(lineage?.fields ?? {})) {
        derive(output.column(name), inputFields, unknown);
      }
      derive(output.rows, lineage?.dataset ?? [], lineage?.unknown);
    }
  }
  for (const dataset of datasets.values()) addImpliedLinks(dataset);
  return [...datasets.values()];
}

function locationOf({ namespace, name }: Name): string {
  return namespace === "file" ? name : `${namespace}/${name.replace(/^\//, "")}`;
}

function connect(source: Column, target: Column, direct: boolean, role: string): void {
  const link = target.sources.get(source) ?? { direct, roles: new Set() };
  link.direct ||= direct;
  link.roles.add(role);
  target.sources.set(source, link);
  source.dependents.set(target, link);
}

/** Rows come from the inputs' rows, and a field such as `address.city` from its struct. */
function addImpliedLinks(dataset: Dataset): void {
  for (const input of dataset.inputs.keys()) connect(input.rows, dataset.rows, false, "rows");
  for (const [name, column] of dataset.columns) {
    const struct = dataset.columns.get(name.split(".")[0] ?? name);
    if (struct && struct !== column && column.sources.size === 0) {
      connect(struct, column, true, "field");
    }
  }
}
