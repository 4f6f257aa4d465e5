--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: steward; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA steward;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: jobs; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.jobs (
    id text NOT NULL,
    "goalPrefix" text NOT NULL,
    checkout text NOT NULL,
    branch text NOT NULL,
    worktree text NOT NULL,
    "remoteUrl" text,
    head text,
    "isSetUp" integer NOT NULL,
    sessions text NOT NULL,
    step text NOT NULL
);


--
-- Name: machines; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.machines (
    "forgeKey" text NOT NULL,
    machine text NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    name text NOT NULL,
    login text NOT NULL,
    paused boolean NOT NULL,
    problem text,
    "joinedAt" timestamp with time zone DEFAULT now() NOT NULL,
    "presentSince" timestamp with time zone DEFAULT now() NOT NULL,
    "seenAt" timestamp with time zone DEFAULT now() NOT NULL,
    "cannotScan" boolean DEFAULT false NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps (
    sequence bigint NOT NULL,
    id character varying(255) NOT NULL,
    queue_name character varying(255) NOT NULL,
    element text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_failure text,
    acquired_at timestamp without time zone,
    acquired_by uuid,
    created_at timestamp without time zone NOT NULL,
    updated_at timestamp without time zone NOT NULL,
    state character varying(10) NOT NULL,
    visible_at timestamp without time zone NOT NULL
);


--
-- Name: steps_migrations; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.steps_migrations (
    migration_id integer NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    name text NOT NULL
);


--
-- Name: steps_sequence_seq; Type: SEQUENCE; Schema: steward; Owner: -
--

CREATE SEQUENCE steward.steps_sequence_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: steps_sequence_seq; Type: SEQUENCE OWNED BY; Schema: steward; Owner: -
--

ALTER SEQUENCE steward.steps_sequence_seq OWNED BY steward.steps.sequence;


--
-- Name: tasks; Type: TABLE; Schema: steward; Owner: -
--

CREATE TABLE steward.tasks (
    id text NOT NULL,
    "forgeKey" text NOT NULL,
    uuid text NOT NULL,
    revision integer NOT NULL,
    machine text,
    lease integer NOT NULL,
    host text NOT NULL,
    directory text NOT NULL,
    repository text NOT NULL,
    issue integer NOT NULL,
    key text NOT NULL,
    "createdAt" double precision NOT NULL,
    "updatedAt" double precision NOT NULL,
    phase text NOT NULL,
    epoch integer NOT NULL,
    next text,
    block text,
    problem text,
    attempts integer NOT NULL,
    "wakeAt" double precision,
    "triageVersion" text,
    "lastCommentID" double precision NOT NULL,
    posts integer NOT NULL,
    "resultCommentID" double precision NOT NULL,
    rounds integer NOT NULL,
    replies integer NOT NULL,
    base text,
    pushed text,
    "toldOfBudget" integer NOT NULL,
    title text,
    pull text,
    outbox text NOT NULL,
    question text,
    round text NOT NULL,
    feedback text NOT NULL,
    summaries text NOT NULL,
    statement text,
    request text NOT NULL,
    dialogue text NOT NULL,
    "pullNumber" integer GENERATED ALWAYS AS ((((pull)::json ->> 'number'::text))::integer) STORED,
    "pullState" text GENERATED ALWAYS AS (((pull)::json ->> 'state'::text)) STORED,
    quotes text DEFAULT '[]'::text NOT NULL,
    unsorted text DEFAULT '[]'::text NOT NULL,
    notes text DEFAULT '[]'::text NOT NULL,
    told text DEFAULT '[]'::text NOT NULL,
    usage text DEFAULT '[]'::text NOT NULL,
    "statusComment" text,
    description text,
    "guestBranch" text,
    plan text,
    outages integer DEFAULT 0 NOT NULL
);


--
-- Name: steps sequence; Type: DEFAULT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps ALTER COLUMN sequence SET DEFAULT nextval('steward.steps_sequence_seq'::regclass);


--
-- Data for Name: jobs; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#8', '51a1970229b44ddab2f6edebfa6cc642r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-8-4c5a7e28d83a', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-8-4c5a7e28d83a', '/tmp/steward-github-vyJd9Y/1006.git', 'f6d51d4a3c180b3088140113e7d5f027194bcbed', 0, '["ses_51a1970229b44ddab2f6edebfa6cc642r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#1', 'cdb012abb4714289907fa65678308303r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-1-9bf682f8a50b', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-1-9bf682f8a50b', '/tmp/steward-github-vyJd9Y/1006.git', '8587497e0914593ae6e1ea9d47b17fda93b2d510', 0, '["ses_cdb012abb4714289907fa65678308303r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"8587497e0914593ae6e1ea9d47b17fda93b2d510"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#9', 'cbf9a1a9be194f34a23985c38a3abb5fr', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-9-d840500e4a77', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-9-d840500e4a77', '/tmp/steward-github-vyJd9Y/1006.git', 'f6d51d4a3c180b3088140113e7d5f027194bcbed', 0, '["ses_cbf9a1a9be194f34a23985c38a3abb5fr1"]', '{"run":2,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#3', 'a1b60d766cf4427bbd7663046190df53r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-3-fb0e366c5438', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-3-fb0e366c5438', '/tmp/steward-github-vyJd9Y/1006.git', '6ad0a3abed4e5c03e8efa9f92a1bc1ccf86f6b69', 0, '["ses_a1b60d766cf4427bbd7663046190df53r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":"6ad0a3abed4e5c03e8efa9f92a1bc1ccf86f6b69"}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#5', '37f2331a3dee446fbecbc2ef94b9eb86r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-5-a75b8a96eb62', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-5-a75b8a96eb62', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#6', '41e6c088a9ff4481a09b25256df71ab0r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-6-1003f1a9ae20', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-6-1003f1a9ae20', '/tmp/steward-github-vyJd9Y/1006.git', 'f6d51d4a3c180b3088140113e7d5f027194bcbed', 0, '["ses_41e6c088a9ff4481a09b25256df71ab0r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#10', '52d703444f2444bbb65d50804e32c9c4r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-10-c27ff8558ef4', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-10-c27ff8558ef4', '/tmp/steward-github-vyJd9Y/1006.git', 'f6d51d4a3c180b3088140113e7d5f027194bcbed', 0, '["ses_52d703444f2444bbb65d50804e32c9c4r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#7', '1fc8452e8fd2479eb733e4ee4e174c21r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-7-4cfcfb19b074', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-7-4cfcfb19b074', '/tmp/steward-github-vyJd9Y/1006.git', 'f6d51d4a3c180b3088140113e7d5f027194bcbed', 0, '["ses_1fc8452e8fd2479eb733e4ee4e174c21r1"]', '{"run":1,"merging":null,"conflicts":[],"reply":"maintainer wrote:\nBlue","commit":null}');
INSERT INTO steward.jobs (id, "goalPrefix", checkout, branch, worktree, "remoteUrl", head, "isSetUp", sessions, step) VALUES ('127.0.0.1/1006#11', '91df3c4a0c6f40e2a5ecd055e8f0c247r', '/tmp/steward-Vw8qVT/project-g8kykl', 'automation/issue-11-f732bd7d4b3d', '/tmp/steward-Vw8qVT/data/opencode-steward/worktrees/project-g8kykl-27cdbe593bdb/issue-11-f732bd7d4b3d', NULL, NULL, 0, '[]', '{"run":1,"merging":null,"conflicts":[],"reply":null,"commit":null}');


--
-- Data for Name: machines; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.machines ("forgeKey", machine, host, directory, name, login, paused, problem, "joinedAt", "presentSince", "seenAt", "cannotScan") VALUES ('127.0.0.1/1006', '4217b3e6218c4dc8', 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'vm', 'steward-bot', false, NULL, '2026-12-31 07:57:29.862789+00', '2026-12-31 07:57:29.862789+00', '2026-12-31 07:58:20.004157+00', false);


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (1, '2026-12-31 07:57:29.754063+00', 'fleet');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (2, '2026-12-31 07:57:29.754063+00', 'scanners');
INSERT INTO steward.migrations (migration_id, created_at, name) VALUES (3, '2026-12-31 07:57:29.754063+00', 'jobs');


--
-- Data for Name: steps; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (1, '127.0.0.1/1006#1:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#1","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:57:34.901416', '2026-12-31 07:57:34.921369', 'completed', '2026-12-31 07:57:34.901416');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (2, '127.0.0.1/1006#1:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:57:34.926792', '2026-12-31 07:57:34.949873', 'completed', '2026-12-31 07:57:34.926792');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (3, '127.0.0.1/1006#1:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:57:34.950796', '2026-12-31 07:57:35.179352', 'completed', '2026-12-31 07:57:34.950796');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (5, '127.0.0.1/1006#1:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:57:35.182104', '2026-12-31 07:57:35.202469', 'completed', '2026-12-31 07:57:35.182104');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (6, '127.0.0.1/1006#1:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:57:35.203865', '2026-12-31 07:57:35.361612', 'completed', '2026-12-31 07:57:35.203865');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (8, '127.0.0.1/1006#1:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:57:35.36644', '2026-12-31 07:57:36.36414', 'completed', '2026-12-31 07:57:35.36644');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (10, '127.0.0.1/1006#1:12', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":12}', 1, NULL, NULL, NULL, '2026-12-31 07:57:36.71186', '2026-12-31 07:57:37.126871', 'completed', '2026-12-31 07:57:36.71186');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (12, '127.0.0.1/1006#1:18', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":18}', 1, NULL, NULL, NULL, '2026-12-31 07:57:37.128737', '2026-12-31 07:57:37.156319', 'completed', '2026-12-31 07:57:37.128737');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (14, '127.0.0.1/1006#1:19', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":19}', 1, NULL, NULL, NULL, '2026-12-31 07:57:37.157418', '2026-12-31 07:57:37.199352', 'completed', '2026-12-31 07:57:37.157418');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (16, '127.0.0.1/1006#1:20', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#1","revision":20}', 1, NULL, NULL, NULL, '2026-12-31 07:57:37.200115', '2026-12-31 07:57:37.22439', 'completed', '2026-12-31 07:57:37.200115');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (18, '127.0.0.1/1006#3:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#3","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:57:39.910126', '2026-12-31 07:57:39.925938', 'completed', '2026-12-31 07:57:39.910126');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (19, '127.0.0.1/1006#3:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:57:39.928038', '2026-12-31 07:57:39.961297', 'completed', '2026-12-31 07:57:39.928038');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (20, '127.0.0.1/1006#3:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:57:39.961976', '2026-12-31 07:57:40.18362', 'completed', '2026-12-31 07:57:39.961976');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (22, '127.0.0.1/1006#3:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:57:40.184428', '2026-12-31 07:57:40.257679', 'completed', '2026-12-31 07:57:40.184428');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (24, '127.0.0.1/1006#3:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:57:40.261794', '2026-12-31 07:57:40.630724', 'completed', '2026-12-31 07:57:40.261794');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (25, '127.0.0.1/1006#3:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:57:40.641842', '2026-12-31 07:57:43.464938', 'completed', '2026-12-31 07:57:40.641842');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (26, '127.0.0.1/1006#3:12', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":12}', 1, NULL, NULL, NULL, '2026-12-31 07:57:44.814317', '2026-12-31 07:57:46.165794', 'completed', '2026-12-31 07:57:44.814317');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (28, '127.0.0.1/1006#3:18', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":18}', 1, NULL, NULL, NULL, '2026-12-31 07:57:46.174172', '2026-12-31 07:57:46.264633', 'completed', '2026-12-31 07:57:46.174172');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (29, '127.0.0.1/1006#3:19', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":19}', 1, NULL, NULL, NULL, '2026-12-31 07:57:46.267506', '2026-12-31 07:57:46.368411', 'completed', '2026-12-31 07:57:46.267506');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (30, '127.0.0.1/1006#3:20', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":20}', 1, NULL, NULL, NULL, '2026-12-31 07:57:46.377261', '2026-12-31 07:57:46.436069', 'completed', '2026-12-31 07:57:46.377261');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (31, '127.0.0.1/1006#3:22', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":22}', 1, NULL, NULL, NULL, '2026-12-31 07:57:46.989406', '2026-12-31 07:57:47.019163', 'completed', '2026-12-31 07:57:46.989406');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (32, '127.0.0.1/1006#3:23', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":23}', 1, NULL, NULL, NULL, '2026-12-31 07:57:47.019958', '2026-12-31 07:57:47.123639', 'completed', '2026-12-31 07:57:47.019958');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (34, '127.0.0.1/1006#3:25', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":25}', 1, NULL, NULL, NULL, '2026-12-31 07:57:47.234343', '2026-12-31 07:57:47.554604', 'completed', '2026-12-31 07:57:47.234343');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (35, '127.0.0.1/1006#3:26', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#3","revision":26}', 1, NULL, NULL, NULL, '2026-12-31 07:57:47.556828', '2026-12-31 07:57:47.625408', 'completed', '2026-12-31 07:57:47.556828');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (37, '127.0.0.1/1006#5:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#5","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:57:49.950156', '2026-12-31 07:57:49.964877', 'completed', '2026-12-31 07:57:49.950156');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (38, '127.0.0.1/1006#5:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#5","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:57:49.968188', '2026-12-31 07:57:50.020889', 'completed', '2026-12-31 07:57:49.968188');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (39, '127.0.0.1/1006#5:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#5","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:57:50.025791', '2026-12-31 07:57:50.374454', 'completed', '2026-12-31 07:57:50.025791');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (40, '127.0.0.1/1006#5:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#5","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:57:50.3805', '2026-12-31 07:57:50.470283', 'completed', '2026-12-31 07:57:50.3805');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (41, '127.0.0.1/1006#6:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#6","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:57:54.969626', '2026-12-31 07:57:55.027013', 'completed', '2026-12-31 07:57:54.969626');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (42, '127.0.0.1/1006#6:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:57:55.035488', '2026-12-31 07:57:55.074502', 'completed', '2026-12-31 07:57:55.035488');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (43, '127.0.0.1/1006#6:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:57:55.075231', '2026-12-31 07:57:55.25743', 'completed', '2026-12-31 07:57:55.075231');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (45, '127.0.0.1/1006#6:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:57:55.257775', '2026-12-31 07:57:55.390581', 'completed', '2026-12-31 07:57:55.257775');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (47, '127.0.0.1/1006#6:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:57:55.396943', '2026-12-31 07:57:56.053441', 'completed', '2026-12-31 07:57:55.396943');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (49, '127.0.0.1/1006#6:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:57:56.093363', '2026-12-31 07:57:58.662606', 'completed', '2026-12-31 07:57:56.093363');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (51, '127.0.0.1/1006#6:12', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":12}', 1, NULL, NULL, NULL, '2026-12-31 07:57:59.41656', '2026-12-31 07:57:59.747999', 'completed', '2026-12-31 07:57:59.41656');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (53, '127.0.0.1/1006#6:13', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":13}', 1, NULL, NULL, NULL, '2026-12-31 07:57:59.774309', '2026-12-31 07:57:59.858455', 'completed', '2026-12-31 07:57:59.774309');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (54, '127.0.0.1/1006#6:14', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#6","revision":14}', 1, NULL, NULL, NULL, '2026-12-31 07:57:59.858987', '2026-12-31 07:57:59.924905', 'completed', '2026-12-31 07:57:59.858987');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (56, '127.0.0.1/1006#7:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#7","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:58:04.982959', '2026-12-31 07:58:05.005368', 'completed', '2026-12-31 07:58:04.982959');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (58, '127.0.0.1/1006#7:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:58:05.079432', '2026-12-31 07:58:05.23792', 'completed', '2026-12-31 07:58:05.079432');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (71, '127.0.0.1/1006#8:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.490481', '2026-12-31 07:58:10.771008', 'completed', '2026-12-31 07:58:10.490481');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (78, '127.0.0.1/1006#9:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:58:15.451697', '2026-12-31 07:58:15.52729', 'completed', '2026-12-31 07:58:15.451697');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (87, '127.0.0.1/1006#9:18', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":18}', 1, NULL, NULL, NULL, '2026-12-31 07:58:19.326886', '2026-12-31 07:58:19.371903', 'completed', '2026-12-31 07:58:19.326886');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (89, '127.0.0.1/1006#9:19', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":19}', 1, NULL, NULL, NULL, '2026-12-31 07:58:19.389809', '2026-12-31 07:58:19.454019', 'completed', '2026-12-31 07:58:19.389809');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (91, '127.0.0.1/1006#10:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.123205', '2026-12-31 07:58:20.166363', 'completed', '2026-12-31 07:58:20.123205');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (92, '127.0.0.1/1006#10:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.20939', '2026-12-31 07:58:20.481822', 'completed', '2026-12-31 07:58:20.20939');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (96, '127.0.0.1/1006#10:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.971829', '2026-12-31 07:58:22.622553', 'completed', '2026-12-31 07:58:20.971829');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (57, '127.0.0.1/1006#7:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:58:05.018818', '2026-12-31 07:58:05.078108', 'completed', '2026-12-31 07:58:05.018818');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (60, '127.0.0.1/1006#7:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:58:05.237564', '2026-12-31 07:58:05.292213', 'completed', '2026-12-31 07:58:05.237564');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (63, '127.0.0.1/1006#7:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:58:05.594961', '2026-12-31 07:58:07.135655', 'completed', '2026-12-31 07:58:05.594961');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (62, '127.0.0.1/1006#7:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:58:05.295686', '2026-12-31 07:58:05.575742', 'completed', '2026-12-31 07:58:05.295686');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (64, '127.0.0.1/1006#7:12', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":12}', 1, NULL, NULL, NULL, '2026-12-31 07:58:07.250994', '2026-12-31 07:58:07.314475', 'completed', '2026-12-31 07:58:07.250994');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (65, '127.0.0.1/1006#7:13', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":13}', 1, NULL, NULL, NULL, '2026-12-31 07:58:07.319264', '2026-12-31 07:58:07.385593', 'completed', '2026-12-31 07:58:07.319264');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (66, '127.0.0.1/1006#8:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#8","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:58:09.988489', '2026-12-31 07:58:10.027746', 'completed', '2026-12-31 07:58:09.988489');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (67, '127.0.0.1/1006#8:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.061767', '2026-12-31 07:58:10.114977', 'completed', '2026-12-31 07:58:10.061767');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (68, '127.0.0.1/1006#8:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.125977', '2026-12-31 07:58:10.398432', 'completed', '2026-12-31 07:58:10.125977');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (69, '127.0.0.1/1006#8:3', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":3}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.400965', '2026-12-31 07:58:10.4201', 'completed', '2026-12-31 07:58:10.400965');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (70, '127.0.0.1/1006#8:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.428385', '2026-12-31 07:58:10.482571', 'completed', '2026-12-31 07:58:10.428385');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (72, '127.0.0.1/1006#8:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:58:10.782995', '2026-12-31 07:58:12.790953', 'completed', '2026-12-31 07:58:10.782995');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (73, '127.0.0.1/1006#8:10', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#8","revision":10}', 1, NULL, NULL, NULL, '2026-12-31 07:58:12.889308', '2026-12-31 07:58:12.922774', 'completed', '2026-12-31 07:58:12.889308');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (74, '127.0.0.1/1006#9:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#9","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:58:14.996149', '2026-12-31 07:58:15.047185', 'completed', '2026-12-31 07:58:14.996149');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (75, '127.0.0.1/1006#9:1', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":1}', 1, NULL, NULL, NULL, '2026-12-31 07:58:15.101315', '2026-12-31 07:58:15.174925', 'completed', '2026-12-31 07:58:15.101315');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (76, '127.0.0.1/1006#9:2', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":2}', 1, NULL, NULL, NULL, '2026-12-31 07:58:15.193025', '2026-12-31 07:58:15.374364', 'completed', '2026-12-31 07:58:15.193025');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (79, '127.0.0.1/1006#9:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:58:15.556435', '2026-12-31 07:58:15.973973', 'completed', '2026-12-31 07:58:15.556435');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (80, '127.0.0.1/1006#9:8', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":8}', 1, NULL, NULL, NULL, '2026-12-31 07:58:15.996562', '2026-12-31 07:58:18.027734', 'completed', '2026-12-31 07:58:15.996562');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (81, '127.0.0.1/1006#9:12', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":12}', 1, NULL, NULL, NULL, '2026-12-31 07:58:18.161992', '2026-12-31 07:58:18.258349', 'completed', '2026-12-31 07:58:18.161992');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (82, '127.0.0.1/1006#9:13', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":13}', 1, NULL, NULL, NULL, '2026-12-31 07:58:18.306998', '2026-12-31 07:58:18.333579', 'completed', '2026-12-31 07:58:18.306998');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (83, '127.0.0.1/1006#9:15', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":15}', 1, NULL, NULL, NULL, '2026-12-31 07:58:18.952946', '2026-12-31 07:58:19.072523', 'completed', '2026-12-31 07:58:18.952946');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (85, '127.0.0.1/1006#9:16', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":16}', 1, NULL, NULL, NULL, '2026-12-31 07:58:19.128922', '2026-12-31 07:58:19.163605', 'completed', '2026-12-31 07:58:19.128922');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (86, '127.0.0.1/1006#9:17', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#9","revision":17}', 1, NULL, NULL, NULL, '2026-12-31 07:58:19.206004', '2026-12-31 07:58:19.260789', 'completed', '2026-12-31 07:58:19.206004');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (90, '127.0.0.1/1006#10:0', 'c7b6023d78c5556612967e19c5d07de0bb9b7d0c63ab96d640a4128f1e1b7447', '{"taskID":"127.0.0.1/1006#10","revision":0}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.047966', '2026-12-31 07:58:20.10475', 'completed', '2026-12-31 07:58:20.047966');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (94, '127.0.0.1/1006#10:4', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":4}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.495931', '2026-12-31 07:58:20.541008', 'completed', '2026-12-31 07:58:20.495931');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (95, '127.0.0.1/1006#10:5', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":5}', 1, NULL, NULL, NULL, '2026-12-31 07:58:20.552363', '2026-12-31 07:58:20.945102', 'completed', '2026-12-31 07:58:20.552363');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (97, '127.0.0.1/1006#10:10', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":10}', 1, NULL, NULL, NULL, '2026-12-31 07:58:22.696417', '2026-12-31 07:58:22.72839', 'completed', '2026-12-31 07:58:22.696417');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (98, '127.0.0.1/1006#10:14', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":14}', 1, NULL, NULL, NULL, '2026-12-31 07:58:23.528507', '2026-12-31 07:58:23.628098', 'completed', '2026-12-31 07:58:23.528507');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (99, '127.0.0.1/1006#10:15', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#10","revision":15}', 1, NULL, NULL, NULL, '2026-12-31 07:58:23.673069', '2026-12-31 07:58:23.851997', 'completed', '2026-12-31 07:58:23.673069');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (100, '127.0.0.1/1006#7:18', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":18}', 1, NULL, NULL, NULL, '2026-12-31 07:58:24.1875', '2026-12-31 07:58:24.243479', 'completed', '2026-12-31 07:58:24.1875');
INSERT INTO steward.steps (sequence, id, queue_name, element, attempts, last_failure, acquired_at, acquired_by, created_at, updated_at, state, visible_at) VALUES (101, '127.0.0.1/1006#7:19', 'fec55cabddcb92630f963f8e8c82deb9dcee46a5330a2430034c5753fba80f44', '{"taskID":"127.0.0.1/1006#7","revision":19}', 1, NULL, NULL, NULL, '2026-12-31 07:58:24.277972', '2026-12-31 07:58:24.335341', 'completed', '2026-12-31 07:58:24.277972');


--
-- Data for Name: steps_migrations; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (1, '2026-12-31 07:57:29.795432+00', 'create_table');
INSERT INTO steward.steps_migrations (migration_id, created_at, name) VALUES (2, '2026-12-31 07:57:29.795432+00', 'upgrade_schema');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: steward; Owner: -
--

INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#1', '127.0.0.1/1006', 'cdb012ab-b471-4289-907f-a65678308303', 23, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 1, 'example/project-1#1', 1798703849912, 1798703857570, 'idle', 6, NULL, NULL, NULL, 0, NULL, '0c8bea7c53d8', 1011, 5, 1011, 1, 0, 'main', '8587497e0914593ae6e1ea9d47b17fda93b2d510', 0, '"Do the thing"', '{"number":2,"url":"http://127.0.0.1:36749/example/project-1/pull/2","state":"open","head":"8587497e0914593ae6e1ea9d47b17fda93b2d510","headSince":1798703857091,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"voidReviews":[],"hasNewStop":false,"isUnverified":false,"repairs":0,"repairedHead":null,"repairedChecks":null,"conflictedHead":null,"unmergeableHead":null,"updatedHead":null,"queuedHead":null,"mergeBlocker":"not-approved","missing":[],"explained":null}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":1,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[{"commit":"8587497e0914593ae6e1ea9d47b17fda93b2d510","text":"Wrote open.txt.","met":[],"proof":"- Checks: none ran\n- Verdict: approved by `fake/reviewer`: the evidence shows it","failing":""}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":330,"cachedTokens":0,"cost":0.00036,"activeMillis":0}},{"run":1,"usage":{"turns":1,"tokens":440,"cachedTokens":0,"cost":0.00048,"activeMillis":370}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Round 1 is done. Pull request: #2.","postID":"cdb012ab-2","commentID":1009}', '{"run":1,"text":"","setsTitle":false}', NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#3', '127.0.0.1/1006', 'a1b60d76-6cf4-427b-bd76-63046190df53', 27, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 3, 'example/project-1#3', 1798703857469, 1798703867611, 'closed', 10, NULL, NULL, NULL, 0, NULL, '0c8bea7c53d8', 1016, 7, 1016, 1, 0, 'main', '6ad0a3abed4e5c03e8efa9f92a1bc1ccf86f6b69', 0, '"Do the thing"', '{"number":4,"url":"http://127.0.0.1:36749/example/project-1/pull/4","state":"merged","head":"6ad0a3abed4e5c03e8efa9f92a1bc1ccf86f6b69","headSince":1798703866139,"isHeadNew":false,"lastCommentID":0,"seenReviews":[],"approvals":[],"voidReviews":[],"hasNewStop":false,"isUnverified":false,"repairs":0,"repairedHead":null,"repairedChecks":null,"conflictedHead":null,"unmergeableHead":null,"updatedHead":null,"queuedHead":null,"mergeBlocker":null,"missing":[],"explained":null}', '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":3,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[{"commit":"6ad0a3abed4e5c03e8efa9f92a1bc1ccf86f6b69","text":"Wrote closed.txt.","met":[],"proof":"- Checks: none ran\n- Verdict: approved by `fake/reviewer`: the evidence shows it","failing":""}]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":330,"cachedTokens":0,"cost":0.00036,"activeMillis":0}},{"run":1,"usage":{"turns":1,"tokens":440,"cachedTokens":0,"cost":0.00048,"activeMillis":1483}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Merged. Pull request: #4.","postID":"a1b60d76-2","commentID":1014}', '{"run":1,"text":"","setsTitle":false}', NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#5', '127.0.0.1/1006', '37f2331a-3dee-446f-becb-c2ef94b9eb86', 6, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 5, 'example/project-1#5', 1798703868011, 1798703870633, 'asking', 1, NULL, NULL, NULL, 0, NULL, NULL, 1019, 2, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[]', '{"topic":"triage","text":"Which 目标 🎯?","postID":"37f2331a-2","commentID":1019,"permission":null,"inline":null,"isProposal":false}', '{"number":1,"kind":"issue","input":"","output":"","thread":5,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot something unclear","prose":"Something to do\n@opencodebot something unclear","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"Which 目标 🎯?","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":110,"cachedTokens":0,"cost":0.00012,"activeMillis":0}}]', NULL, NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#7', '127.0.0.1/1006', '1fc8452e-8fd2-479e-b733-e4ee4e174c21', 20, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 7, 'example/project-1#7', 1798703880418, 1798703904325, 'queued', 6, 'resuming', NULL, NULL, 0, NULL, '0c8bea7c53d8', 1042, 6, 0, 1, 1, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":7,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Which colour?","prose":""},{"from":"maintainer","text":"Blue","prose":"Blue"}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":330,"cachedTokens":0,"cost":0.00036,"activeMillis":0}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Round 1. I am on it.","postID":"1fc8452e-2","commentID":1026}', NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#6', '127.0.0.1/1006', '41e6c088-a9ff-4481-a09b-25256df71ab0', 16, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 6, 'example/project-1#6', 1798703870681, 1798703880361, 'asking', 6, NULL, NULL, NULL, 0, NULL, '0c8bea7c53d8', 1023, 4, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', '{"topic":"permission","text":"I need permission for `publish` on:\n\n```\nAGENTS.md\n```","postID":"41e6c088-3","commentID":1023,"permission":{"id":"p3","action":"publish","resources":["AGENTS.md"]},"inline":null,"isProposal":false}', '{"number":1,"kind":"issue","input":"","output":"","thread":6,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot this needs a permission","prose":"Something to do\n@opencodebot this needs a permission","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":220,"cachedTokens":0,"cost":0.00024,"activeMillis":0}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** I am waiting for an answer.","postID":"41e6c088-2","commentID":1022}', NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#8', '127.0.0.1/1006', '51a19702-29b4-4dda-b2f6-edebfa6cc642', 13, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 8, 'example/project-1#8', 1798703887854, 1798703893355, 'sleeping', 5, NULL, NULL, NULL, 0, NULL, '0c8bea7c53d8', 1030, 2, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":8,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":220,"cachedTokens":0,"cost":0.00024,"activeMillis":0}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Round 1. I am on it.","postID":"51a19702-2","commentID":1030}', NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#9', '127.0.0.1/1006', 'cbf9a1a9-be19-4f34-a239-85c38a3abb5f', 21, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 9, 'example/project-1#9', 1798703893441, 1798703899654, 'blocked', 7, 'preparing', 'stopped', '"I have stopped. The work so far is kept, and nothing more is published."', 0, NULL, '0c8bea7c53d8', 1037, 8, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":9,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""},{"from":null,"text":"Shall I stop?","prose":""}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":220,"cachedTokens":0,"cost":0.00024,"activeMillis":0}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Stopped.","postID":"cbf9a1a9-2","commentID":1033}', NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#11', '127.0.0.1/1006', '91df3c4a-0c6f-40e2-a5ec-d055e8f0c247', 0, NULL, 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 11, 'example/project-1#11', 1798703904654, 1798703904654, 'triage', 0, NULL, NULL, NULL, 0, NULL, NULL, 0, 1, 0, 1, 0, NULL, NULL, 0, NULL, NULL, '[{"kind":"seen","id":"91df3c4a-1","thread":11,"text":"","closing":null,"target":{"kind":"issue","id":11}}]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":11,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[]', '[]', '[]', '[]', '[]', '[]', NULL, NULL, NULL, NULL, 0);
INSERT INTO steward.tasks (id, "forgeKey", uuid, revision, machine, lease, host, directory, repository, issue, key, "createdAt", "updatedAt", phase, epoch, next, block, problem, attempts, "wakeAt", "triageVersion", "lastCommentID", posts, "resultCommentID", rounds, replies, base, pushed, "toldOfBudget", title, pull, outbox, question, round, feedback, summaries, statement, request, dialogue, quotes, unsorted, notes, told, usage, "statusComment", description, "guestBranch", plan, outages) VALUES ('127.0.0.1/1006#10', '127.0.0.1/1006', '52d70344-4f24-44bb-b65d-50804e32c9c4', 16, '4217b3e6218c4dc8', 0, 'opencode2', '/tmp/steward-Vw8qVT/project-g8kykl', 'example/project-1', 10, 'example/project-1#10', 1798703899761, 1798703903761, 'working', 4, NULL, NULL, NULL, 0, NULL, '0c8bea7c53d8', 1041, 4, 0, 1, 0, 'main', NULL, 0, NULL, NULL, '[]', NULL, '{"number":1,"kind":"issue","input":"","output":"","thread":10,"grants":[],"inline":[],"sources":[],"afterStop":null,"isDraft":false,"rehearsal":null}', '[{"id":1041,"text":"maintainer wrote:\nFeedback for the next round, with ''quotes'' and a \\","thread":10,"inline":[],"wantsUpdate":false}]', '[]', NULL, '{"title":"Something to do","body":"@opencodebot please do the thing","prose":"Something to do\n@opencodebot please do the thing","byStranger":false,"reporter":"maintainer"}', '[{"from":null,"text":"I will do it.","prose":""},{"from":"maintainer","text":"Feedback for the next round, with ''quotes'' and a \\","prose":"Feedback for the next round, with ''quotes'' and a \\"}]', '[]', '[]', '[]', '[]', '[{"run":0,"usage":{"turns":0,"tokens":330,"cachedTokens":0,"cost":0.00036,"activeMillis":0}}]', '{"intro":"I will do it.","shown":"I will do it.\n\n**Status:** Round 1. I am on it. 1 comment for the next round.","postID":"52d70344-2","commentID":1040}', NULL, NULL, NULL, 0);


--
-- Name: steps_sequence_seq; Type: SEQUENCE SET; Schema: steward; Owner: -
--

SELECT pg_catalog.setval('steward.steps_sequence_seq', 101, true);


--
-- Name: jobs jobs_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);


--
-- Name: machines machines_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY ("forgeKey", machine, host, directory);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps_migrations steps_migrations_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps_migrations
    ADD CONSTRAINT steps_migrations_pkey PRIMARY KEY (migration_id);


--
-- Name: steps steps_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.steps
    ADD CONSTRAINT steps_pkey PRIMARY KEY (sequence);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: steward; Owner: -
--

ALTER TABLE ONLY steward.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);


--
-- Name: idx_steps_id; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX idx_steps_id ON steward.steps USING btree (id, queue_name);


--
-- Name: idx_steps_take; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_take ON steward.steps USING btree (queue_name, visible_at) WHERE ((state)::text = 'pending'::text);


--
-- Name: idx_steps_update; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX idx_steps_update ON steward.steps USING btree (sequence, acquired_by);


--
-- Name: tasksByIssue; Type: INDEX; Schema: steward; Owner: -
--

CREATE UNIQUE INDEX "tasksByIssue" ON steward.tasks USING btree ("forgeKey", issue);


--
-- Name: tasksByPull; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksByPull" ON steward.tasks USING btree ("forgeKey", "pullNumber");


--
-- Name: tasksBySeat; Type: INDEX; Schema: steward; Owner: -
--

CREATE INDEX "tasksBySeat" ON steward.tasks USING btree (machine, host, directory, phase);


--
-- PostgreSQL database dump complete
--


