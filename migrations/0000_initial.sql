CREATE TABLE `api_tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`account_id` integer NOT NULL,
	`name` text NOT NULL,
	`scopes` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_tokens_hash_unique` ON `api_tokens` (`hash`);--> statement-breakpoint
CREATE INDEX `api_tokens_by_owner` ON `api_tokens` (`account_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`at` integer NOT NULL,
	`account_id` integer NOT NULL,
	`login` text NOT NULL,
	`kind` text NOT NULL,
	`token_id` text,
	`action` text NOT NULL,
	`subject` text NOT NULL,
	`repository_id` integer,
	`before` text,
	`after` text
);
--> statement-breakpoint
CREATE INDEX `audit_log_by_repository` ON `audit_log` (`repository_id`,`id`);--> statement-breakpoint
CREATE TABLE `people` (
	`id` integer PRIMARY KEY NOT NULL,
	`login` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`hash` text PRIMARY KEY NOT NULL,
	`account_id` integer NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_by_expiry` ON `sessions` (`expires_at`);--> statement-breakpoint
CREATE TABLE `write_permissions` (
	`account_id` integer NOT NULL,
	`repository_id` integer NOT NULL,
	`can_write` integer NOT NULL,
	`checked_at` integer NOT NULL,
	PRIMARY KEY(`account_id`, `repository_id`)
);
--> statement-breakpoint
CREATE TABLE `knowledge_revisions` (
	`repository_id` integer NOT NULL,
	`revision` integer NOT NULL,
	PRIMARY KEY(`repository_id`, `revision`)
);
--> statement-breakpoint
CREATE TABLE `library_skills` (
	`name` text PRIMARY KEY NOT NULL,
	`folder` text NOT NULL,
	`chars` integer NOT NULL,
	`oversized` text NOT NULL,
	`description` text NOT NULL,
	`body` text NOT NULL,
	`reference_files` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `notes` (
	`repository_id` integer NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`repository_id`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `revisions` (
	`document` text NOT NULL,
	`revision` integer NOT NULL,
	`object_key` text,
	`author_id` integer,
	`author_login` text,
	`message` text NOT NULL,
	`saved_at` integer NOT NULL,
	PRIMARY KEY(`document`, `revision`)
);
--> statement-breakpoint
CREATE TABLE `rules` (
	`id` text PRIMARY KEY NOT NULL,
	`repository_id` integer NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`text` text NOT NULL,
	`enabled` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `rules_by_repository` ON `rules` (`repository_id`,`position`);--> statement-breakpoint
CREATE TABLE `skill_selectors` (
	`user_id` integer PRIMARY KEY NOT NULL,
	`selector` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repositories` (
	`id` integer PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`lower_name` text NOT NULL,
	`installation_id` integer NOT NULL,
	`is_private` integer NOT NULL,
	`removed_at` integer,
	`observed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `repositories_by_name` ON `repositories` (`lower_name`);--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `repository_settings` (
	`repository_id` integer NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`repository_id`, `key`)
);
--> statement-breakpoint
CREATE TABLE `personal_keys` (
	`user_id` integer PRIMARY KEY NOT NULL,
	`sealed` text NOT NULL,
	`connected_at` integer NOT NULL
);
