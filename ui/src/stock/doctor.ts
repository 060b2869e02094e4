/** The fields of `doctor`'s records that the page reads. See docs/doctor.md. */

import type { Setting } from "../finding.ts";

export interface DoctorFinding {
  id: number;
  rule: string;
}

export interface Diagnosis {
  durationMs: number;
  occurrencesLeftOut: number;
  incomplete: boolean;
  /** Records in an older history lack this and the settings. */
  time?: Time;
  settings?: Setting[];
}

/** Parts that add up to the duration. */
export interface Time {
  workMs: number;
  waitingForExecutorsMs: number;
  driverMs: number;
  idleSlotsMs: number;
  findings: { id: number; durationMs: number }[];
}

export interface Sizing {
  cores: number | null;
  neededCores: number | null;
  whatIf: WhatIf[];
  memoryBytes: number | null;
  peakHeapBytes: number | null;
  neededMemoryBytes: number | null;
  memoryNote: string | null;
}

export interface WhatIf {
  cores: number;
  durationMs: number;
  coreMs: number;
}
