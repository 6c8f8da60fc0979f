import type { ComponentChildren, ComponentProps } from "preact";
import { Icon, type IconName } from "./Icon";

interface Look {
  kind?: "primary" | "quiet" | "danger";
  large?: boolean;
  icon?: IconName;
  /** The accessible name, which a button with only an icon needs. */
  label?: string;
  class?: string;
  children?: ComponentChildren;
}

const classes = ({ kind, large, children, class: extra }: Look) =>
  ["button", kind, large && "large", children === undefined && "icon-only", extra].filter(Boolean).join(" ");

type ButtonProps = Look &
  Omit<ComponentProps<"button">, keyof Look> & {
    /** Shows a spinner and ignores presses, but keeps the focus. */
    busy?: boolean;
  };

export function Button(props: ButtonProps) {
  const { kind, large, icon, label, busy, children, onClick, ...rest } = props;
  return (
    <button
      type="button"
      aria-label={label}
      title={children === undefined ? label : undefined}
      aria-disabled={busy || undefined}
      {...rest}
      class={classes(props)}
      onClick={busy ? (event) => event.preventDefault() : onClick}
    >
      {busy ? <span class="spinner" /> : icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** A link that looks like a button. */
export function LinkButton(props: Look & { href: string; download?: string; target?: string }) {
  const { href, download, target, icon, label, children } = props;
  return (
    <a class={classes(props)} href={href} download={download} target={target} aria-label={label}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
