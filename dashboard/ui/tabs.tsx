import type { ReactNode } from "react";
import { Tab, TabList, TabPanel, Tabs as AriaTabs } from "react-aria-components";

interface Props<Id extends string> {
  label: string;
  tabs: { id: Id; label: string; count?: number; content: ReactNode }[];
  /** From the URL. The first tab is shown when it names none. */
  value: Id | undefined;
  onChange: (id: Id) => void;
}

/** Only the selected tab's content is mounted. */
export function Tabs<Id extends string>({ label, tabs, value, onChange }: Props<Id>): ReactNode {
  const selected = tabs.find(({ id }) => id === value) ?? tabs[0];
  return (
    <AriaTabs
      className="tabs"
      selectedKey={selected?.id}
      onSelectionChange={(key) => {
        const tab = tabs.find(({ id }) => id === key);
        if (tab && tab !== selected) onChange(tab.id);
      }}
    >
      <TabList aria-label={label} className="tab-list">
        {tabs.map((tab) => (
          <Tab key={tab.id} id={tab.id} className="tab">
            {tab.label}
            {tab.count !== undefined && <span className="count">{tab.count}</span>}
          </Tab>
        ))}
      </TabList>
      {tabs.map(({ id, content }) => (
        <TabPanel key={id} id={id} className="tab-panel">
          {content}
        </TabPanel>
      ))}
    </AriaTabs>
  );
}
