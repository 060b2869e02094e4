import type { Finding, FindingLocation } from "../finding.ts";
import { count, duration, plural } from "../format.ts";
import type { ViewProps } from "../model.ts";
import { Badge } from "../parts/badge.tsx";
import { NoRecords, Omitted } from "../parts/empty.tsx";
import { Section } from "../parts/section.tsx";
import { href, hrefWith, navigate, type Route } from "../router.ts";
import type { Diagnosis } from "../stock/doctor.ts";
import { stageKey, stageLabel } from "./activity.ts";
import { detailHref } from "./links.ts";
import { SettingLine } from "./settings.tsx";

const SHOWN_AT_FIRST = 4;

export function Findings({ application, route }: ViewProps) {
  const { findings } = application;
  const tables = application.tables.filter((it) => it.declaration?.role);
  const diagnosis = application.rows<Diagnosis>("doctor", "diagnosis").at(-1);
  const sources = application.health?.listeners.filter(({ name }) =>
    tables.some((it) => it.listener === name),
  );
  const incomplete =
    diagnosis?.incomplete ||
    application.healthOf("doctor")?.incomplete ||
    sources?.some((it) => it.incomplete);
  const all = route.query.findings === "all";
  const toggle = () =>
    navigate(hrefWith(route, { findings: all ? undefined : "all" }), { replace: true });

  return (
    <Section
      title="Findings"
      note={
        <>
          {findings.length > 0 && count(findings.length)}{" "}
          {incomplete && <Badge kind="incomplete" />}
        </>
      }
      tools={
        findings.length > SHOWN_AT_FIRST && (
          <button type="button" aria-expanded={all} onClick={toggle}>
            {all ? "Show fewer" : `Show all ${count(findings.length)}`}
          </button>
        )
      }
    >
      {tables.map((table) => (
        <Omitted key={`${table.listener}/${table.topic}`} table={table} />
      ))}
      {diagnosis && diagnosis.occurrencesLeftOut > 0 && (
        <p class="notice" role="note">
          Incomplete: the doctor had no room for{" "}
          {plural(diagnosis.occurrencesLeftOut, "more occurrence")}.
        </p>
      )}
      {findings.length > 0 ? (
        <ul class="findings">
          {(all ? findings : findings.slice(0, SHOWN_AT_FIRST)).map((finding, index) => (
            <FindingItem key={index} finding={finding} route={route} />
          ))}
        </ul>
      ) : (
        <div class="no-findings">
          <NoRecords application={application} kind="doctor" title="No findings" />
        </div>
      )}
    </Section>
  );
}

export function FindingItem({ finding, route }: { finding: Finding; route: Route }) {
  const { severity, title, advice, settings, rule, occurrences, timeAtStakeMs, place } = finding;
  return (
    <li class="finding">
      <div>
        <Badge kind={severity} />
      </div>
      <div class="finding-text">
        <h3>{title}</h3>
        {advice && <p>{advice}</p>}
        {settings.map((setting, index) => (
          <SettingLine key={index} setting={setting} />
        ))}
        <LocationLinks place={place} route={route} />
      </div>
      <div class="finding-stake">
        {timeAtStakeMs > 0 && (
          <div>
            <strong>{duration(timeAtStakeMs)}</strong> <span class="muted">at stake</span>
          </div>
        )}
        <div class="muted">
          {rule}
          {occurrences > 1 && ` × ${count(occurrences)}`}
        </div>
      </div>
    </li>
  );
}

function LocationLinks({ place, route }: { place: FindingLocation; route: Route }) {
  const { queryId, jobId, stageId, stageAttemptId: attemptId = 0, executorId } = place;
  const stage = stageId === undefined ? undefined : stageKey({ stageId, attemptId });
  const words = [
    executorId && (executorId === "driver" ? executorId : `executor ${executorId}`),
    place.host,
    place.operator,
    place.description ?? place.callSite,
  ];
  return (
    <p class="links">
      {queryId !== undefined && (
        <a href={href({ key: route.key, view: "sql", id: queryId })}>Query {queryId}</a>
      )}
      {jobId !== undefined && <a href={detailHref(route, { job: String(jobId) })}>Job {jobId}</a>}
      {stage && <a href={detailHref(route, { stage })}>Stage {stageLabel(stage)}</a>}
      <span class="muted">{words.filter(Boolean).join(" · ")}</span>
    </p>
  );
}
