ALTER TABLE `runs` ADD `outage` text;--> statement-breakpoint
-- A failed or refused run has nothing left to retry once a later run of its verb has output.
UPDATE `runs` SET `retried_as` = (
  SELECT `later`.`id` FROM `runs` AS `later`
  WHERE `later`.`repository_id` = `runs`.`repository_id` AND `later`.`number` = `runs`.`number`
    AND `later`.`verb` = `runs`.`verb` AND `later`.`created_at` > `runs`.`created_at`
    AND `later`.`output` IS NOT NULL
  ORDER BY `later`.`created_at` LIMIT 1
) WHERE `status` IN ('failed', 'refused') AND `retried_as` IS NULL;
