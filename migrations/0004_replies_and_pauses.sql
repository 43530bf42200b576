CREATE TABLE `answers` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`key` text NOT NULL,
	`thread_id` integer NOT NULL,
	`text` text NOT NULL,
	`at` integer NOT NULL,
	`is_held` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`, `key`)
);
--> statement-breakpoint
CREATE INDEX `answers_held` ON `answers` (`at`) WHERE is_held = 1;--> statement-breakpoint
CREATE TABLE `replies` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`place` text NOT NULL,
	`comment_id` integer NOT NULL,
	`thread_id` integer,
	`finding_number` integer,
	`author_id` integer NOT NULL,
	`author_login` text NOT NULL,
	`body` text NOT NULL,
	`is_addressed` integer NOT NULL,
	`at` integer NOT NULL,
	`intent` text,
	`reason` text,
	`is_done` integer NOT NULL,
	`waits_because` text,
	PRIMARY KEY(`repository_id`, `number`, `place`, `comment_id`)
);
--> statement-breakpoint
CREATE INDEX `replies_waiting` ON `replies` (`at`) WHERE is_done = 0;--> statement-breakpoint
CREATE TABLE `pauses` (
	`repository_id` integer NOT NULL,
	`number` integer NOT NULL,
	`is_paused` integer NOT NULL,
	`author_id` integer NOT NULL,
	`author_login` text NOT NULL,
	`at` integer NOT NULL,
	`comment_id` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `number`)
);
--> statement-breakpoint
ALTER TABLE `decisions` ADD `is_inferred` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `history_imports` ADD `budget_micros` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `history_imports` ADD `replies_read` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `history_imports` ADD `threads_unread` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `runs` ADD `question` text;