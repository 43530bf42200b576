import { type ReactNode, useId } from "react";

import { Title } from "./title.tsx";

interface Props {
  title: string;
  description?: ReactNode;
  /** Filters and buttons, beside the title. */
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ description, actions, children }: Omit<Props, "title">): ReactNode {
  return (
    <div className="heading">
      <div>
        {children}
        {description && <div className="muted">{description}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** Every page's outermost element. It also names the browser's tab. */
export function Page({ title, children, ...rest }: Props): ReactNode {
  return (
    <div className="page">
      <title>{`${title} · Winnow`}</title>
      <Heading {...rest}>
        <h1>
          <Title>{title}</Title>
        </h1>
      </Heading>
      {children}
    </div>
  );
}

export function Section({ title, children, ...rest }: Props): ReactNode {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <Heading {...rest}>
        <h2 id={id}>{title}</h2>
      </Heading>
      {children}
    </section>
  );
}

/** With `flush`, the content reaches the border, and a line parts each child from the next. */
export function Card({ flush, children }: { flush?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="card" data-flush={flush || undefined}>
      {children}
    </div>
  );
}
