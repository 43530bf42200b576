import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";

import { Button, IconButton } from "./button.tsx";
import { TextField } from "./field.tsx";
import { Failed } from "./states.tsx";

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children?: ReactNode;
}

/** Open while it is mounted. A click outside does not close it, so that no typed text is lost. */
export function Dialog({ title, onClose, wide, children }: DialogProps): ReactNode {
  return (
    <ModalOverlay isOpen onOpenChange={onClose} className="overlay">
      <Modal className="modal" data-wide={wide || undefined}>
        <AriaDialog className="dialog">
          <div className="row spread">
            <Heading slot="title">{title}</Heading>
            <IconButton label="Close" icon={<X />} size="small" onPress={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel: string;
  onSubmit: () => void;
  /** From `useAction` with `inlineError`. Its progress and its error show in the dialog. */
  action?: { isPending: boolean; error: Error | null };
  danger?: boolean;
  canSubmit?: boolean;
  /** Words that must be typed first, for what cannot be undone. */
  confirmation?: string;
}

/** A form, or with only text in it, a confirmation. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const {
    submitLabel,
    onSubmit,
    action,
    danger,
    canSubmit = true,
    confirmation,
    children,
    ...dialog
  } = props;
  const [typed, setTyped] = useState("");
  const isReady = canSubmit && (confirmation === undefined || typed.trim() === confirmation);
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          // React would pass it up through the portal, to a form that the dialog was opened from.
          event.stopPropagation();
          if (isReady && !action?.isPending) onSubmit();
        }}
      >
        {children}
        {confirmation !== undefined && (
          <TextField
            label={`Type “${confirmation}” to confirm`}
            value={typed}
            onChange={setTyped}
            autoFocus
          />
        )}
        <Failed error={action?.error} />
        <div className="row end">
          <Button onPress={dialog.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={danger ? "danger" : "primary"}
            isDisabled={!isReady}
            isPending={action?.isPending}
          >
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
