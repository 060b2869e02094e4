import "./overview.css";
import "./run.css";
import { useMemo } from "preact/hooks";
import { count } from "../format.ts";
import type { ViewProps } from "../model.ts";
import { NoRecords, Omitted } from "../parts/empty.tsx";
import { Section } from "../parts/section.tsx";
import { DataTable, TableFilter } from "../parts/table.tsx";
import { Timeline } from "../timeline/view.tsx";
import { Actions } from "./actions.tsx";
import { type Span, useActivity } from "./activity.ts";
import { EXECUTOR_COLUMNS, JOB_COLUMNS, STAGE_COLUMNS, searchText } from "./columns.tsx";
import { Detail } from "./detail.tsx";
import { Findings } from "./findings.tsx";
import { Settings } from "./settings.tsx";
import { RunSizing } from "./sizing.tsx";
import { TimeSpent } from "./time.tsx";

export function OverviewView({ application, route }: ViewProps) {
  const activity = useActivity(application);
  const { open } = application.overview;
  const { jobs, stages, executors } = useMemo(
    () =>
      open
        ? { ...activity, jobs: runningFirst(activity.jobs), stages: runningFirst(activity.stages) }
        : activity,
    [activity, open],
  );
  const omitted = (topic: string) => <Omitted table={application.table("status", topic)} />;
  const filter = (name: string) => <TableFilter name={name} route={route} />;
  const shared = { route, text: searchText };

  return (
    <>
      <Findings application={application} route={route} />
      <Actions application={application} route={route} />
      <Settings application={application} route={route} />
      <TimeSpent application={application} route={route} />
      <RunSizing application={application} route={route} />
      {jobs.length + stages.length + executors.length > 0 && (
        <Timeline activity={activity} route={route} />
      )}
      {jobs.length === 0 && (
        <Section title="Jobs">
          <NoRecords application={application} kind="status" title="No jobs" />
        </Section>
      )}
      {jobs.length > 0 && (
        <Section title="Jobs" note={tally(jobs)} tools={filter("jobs")}>
          {omitted("job")}
          <DataTable
            {...shared}
            name="jobs"
            label="Jobs"
            rows={jobs}
            columns={JOB_COLUMNS}
            defaultSort={open ? undefined : "id"}
            pageSize={10}
            selected={({ id }) => id === route.query.job}
          />
        </Section>
      )}
      {stages.length > 0 && (
        <Section title="Stages" note={tally(stages)} tools={filter("stages")}>
          {omitted("stage")}
          {omitted("tasks")}
          <DataTable
            {...shared}
            name="stages"
            label="Stages"
            rows={stages}
            columns={STAGE_COLUMNS}
            defaultSort={open ? undefined : "-duration"}
            selected={({ id }) => id === route.query.stage}
          />
        </Section>
      )}
      {executors.length > 0 && (
        <Section title="Executors" note={tally(executors)} tools={filter("executors")}>
          {omitted("executor")}
          <DataTable
            {...shared}
            name="executors"
            label="Executors"
            rows={executors}
            columns={EXECUTOR_COLUMNS}
            pageSize={10}
          />
        </Section>
      )}
      <Detail application={application} activity={activity} route={route} />
    </>
  );
}

/** The order for watching an application: what runs now, and then the newest. */
function runningFirst<S extends Span>(spans: readonly S[]): S[] {
  const running = (span: S) => Number(span.state === "running");
  return spans.toReversed().sort((a, b) => running(b) - running(a));
}

/** `2 running, 14 finished, 1 failed` */
function tally(spans: readonly Span[]): string {
  const counts = new Map<string, number>();
  for (const { state } of spans) counts.set(state, (counts.get(state) ?? 0) + 1);
  return [...counts]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([state, number]) => `${count(number)} ${state}`)
    .join(", ");
}
