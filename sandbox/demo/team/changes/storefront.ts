import type { Change } from "../change.ts";
import { STOREFRONT } from "../repositories.ts";
import { inlineHandler } from "./complaints.ts";

export const productCard: Change = {
  repo: STOREFRONT,
  author: "writer2",
  title: "Show stock and price on product cards",
  body: "Cards now say how many are left.",
  files: [
    {
      path: "src/components/product-card.tsx",
      text: `export function ProductCard({ product, cart }: Props) {
  return (
    <article>
      <img src={product.imageUrl} />
      <h3>{product.name}</h3>
      <p>€{product.priceCents / 100}</p>
      {product.stock && <p>{product.stock} left</p>}
      <button onClick={() => cart.add(product)}>Add to cart</button>
    </article>
  );
}
`,
      remarks: [
        {
          at: "product.stock && ",
          kind: "medium correctness",
          title: "A sold-out product shows a stray 0",
          body: "`0 && …` is `0`, and React renders numbers.",
          fix: "product.stock > 0 && ",
          fate: "fixed",
        },
        {
          at: "product.priceCents / 100",
          kind: "medium correctness",
          title: "Prices lose their trailing zero",
          body: "1,250 cents is shown as €12.5.",
          fix: "(product.priceCents / 100).toFixed(2)",
          fate: "fixed",
        },
        {
          at: "<img src={product.imageUrl}",
          kind: "low other",
          title: "The product image has no alt text",
          body: "A screen reader may read out its address instead.",
          fix: "<img src={product.imageUrl} alt={product.name}",
        },
        inlineHandler("onClick"),
      ],
    },
  ],
};

export const searchBox: Change = {
  repo: STOREFRONT,
  author: "writer",
  title: "Suggest products while typing",
  body: "The search box lists matches as you type.",
  files: [
    {
      path: "src/components/search-box.tsx",
      text: `import { useEffect, useState } from "react";

export function SearchBox() {
  const [text, setText] = useState("");
  const [matches, setMatches] = useState<Product[]>([]);
  useEffect(() => {
    getJson(\`/api/search?q=\${text}\`).then(setMatches);
  }, [text]);
  return (
    <search>
      <input aria-label="Search" onChange={(event) => setText(event.target.value)} />
      {matches.map((match, index) => <Match key={index} product={match} />)}
    </search>
  );
}
`,
      remarks: [
        {
          at: "q=${text}",
          kind: "medium correctness",
          title: "The search text is not URL-encoded",
          body: "A search for `salt & pepper` is cut at the ampersand.",
          fix: "q=${encodeURIComponent(text)}",
          fate: "fixed",
        },
        {
          at: "useEffect(() =>",
          kind: "medium reliability",
          title: "A slow response can overwrite a newer one",
          body: "Requests are never cancelled, so whichever answers last wins.",
        },
        {
          at: "key={index}",
          kind: "low maintainability",
          title: "Matches are keyed by position",
          body: "Any state in `Match` stays with the row when the list changes.",
          fix: "key={match.id}",
        },
        inlineHandler("onChange"),
      ],
    },
  ],
};

export const newsletter: Change = {
  repo: STOREFRONT,
  author: "writer2",
  title: "Add a newsletter form to the footer",
  body: "With a line of promotional copy from the query string, for campaigns.",
  files: [
    {
      path: "src/components/newsletter.tsx",
      text: `export function Newsletter({ subscribe }: Props) {
  const promo = new URLSearchParams(location.search).get("promo") ?? "";
  return (
    <form onSubmit={(event) => subscribe(event)}>
      <p dangerouslySetInnerHTML={{ __html: promo }} />
      <input name="email" aria-label="Email" />
      <button>Subscribe</button>
    </form>
  );
}
`,
      remarks: [
        {
          at: "<p dangerouslySetInnerHTML={{ __html: promo }} />",
          kind: "critical security",
          title: "The query string is rendered as HTML",
          body: "A crafted `promo` link runs script in the visitor's session.",
          fix: "<p>{promo}</p>",
          fate: "fixed",
        },
        {
          at: '<input name="email"',
          kind: "low correctness",
          title: "The form submits with no address",
          body: "The field is neither required nor typed as an email.",
          fix: '<input name="email" type="email" required',
          fate: "fixed",
        },
        inlineHandler("onSubmit"),
      ],
    },
  ],
};

export const emptyCart: Change = {
  repo: STOREFRONT,
  author: "writer",
  title: "Say so when the cart is empty",
  body: "It used to show an empty table.",
  files: [
    {
      path: "src/components/empty-cart.tsx",
      text: `export function EmptyCart() {
  return <p>Your cart is empty. <a href="/">Keep shopping</a></p>;
}
`,
    },
  ],
};
