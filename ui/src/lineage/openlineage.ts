/** The parts of an `openlineage` record that the view reads. See docs/lineage.md. */

export interface RunEvent {
  eventType: "START" | "COMPLETE" | "FAIL";
  run: {
    runId: string;
    facets: {
      emberbus_query: { executionId: number; description: string };
      extractionError?: { errors: { errorMessage: string }[] };
    };
  };
  inputs: DatasetEvent[];
  outputs: DatasetEvent[];
}

export interface Name {
  namespace: string;
  name: string;
}

interface Columns {
  fields: { name: string; type?: string }[];
}

export interface DatasetEvent extends Name {
  /** Has the columns that were read. */
  inputFacets?: { emberbus_columns?: Columns };
  facets: {
    schema?: Columns;
    symlinks?: { identifiers: Name[] };
    columnLineage?: {
      fields: Record<string, { inputFields: InputField[]; unknown?: string }>;
      dataset: InputField[];
      unknown?: string;
    };
  };
}

export interface InputField extends Name {
  field: string;
  transformations: { type: "DIRECT" | "INDIRECT"; subtype: string }[];
}
