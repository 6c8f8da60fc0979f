import { useMemo } from "preact/hooks";
import { Chart } from "../../ui/Chart";

export function RatingChart({ ratings }: { ratings: { value: number }[] }) {
  const values = useMemo(() => ratings.map(({ value }) => value), [ratings]);
  const data = useMemo((): [number[], number[]] => [values.map((_, race) => race + 1), values], [values]);
  const label = `Rating over ${values.length} races: from ${values[0]} to ${values.at(-1)}, at best ${Math.max(...values)}`;
  return (
    <figure class="felt felt-panel">
      <figcaption class="note">Rating after each race</figcaption>
      <Chart
        label={label}
        data={data}
        formatX={String}
        formatY={String}
        stepsX={[1, 2, 5, 10, 25, 50, 100]}
      />
    </figure>
  );
}
