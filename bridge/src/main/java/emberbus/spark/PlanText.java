package emberbus.spark;

import org.apache.spark.scheduler.SparkListenerEvent;

/** How much of its plan the start of a query has told. */
enum PlanText {
  WHOLE,
  /** Spark has cut some of its lists. */
  CUT,
  /** It is in another explain mode than "formatted", which alone has every alias. */
  BRIEF;

  /** How Spark's text ends where it has cut a list. */
  static final String CUT_MARK = " more field";

  static PlanText of(SparkListenerEvent start) {
    String text = Members.text(start, "physicalPlanDescription");
    if (!text.contains("\n(1) ")) {
      return BRIEF;
    }
    return text.contains(CUT_MARK) ? CUT : WHOLE;
  }
}
