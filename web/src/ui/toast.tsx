import { signal } from "@preact/signals";

const shown = signal<{ text: string } | null>(null);

/** Shows and announces a sentence for long enough to read it. A newer one takes its place. */
export function toast(text: string) {
  const message = { text };
  shown.value = message;
  setTimeout(
    () => {
      if (shown.value === message) shown.value = null;
    },
    2500 + 50 * text.length,
  );
}

/** Where toasts appear. The app holds one. */
export function Toasts() {
  return (
    <div class="toasts" role="status">
      {shown.value && <p>{shown.value.text}</p>}
    </div>
  );
}
