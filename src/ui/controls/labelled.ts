/** The options of a Select, or the tabs of a Tabs, each labelled from the dictionary. */
export function labelled<const Value extends string>(
  values: readonly Value[],
  labels: Record<NoInfer<Value>, string>,
): { value: Value; label: string }[] {
  return values.map((value) => ({ value, label: labels[value] }));
}
