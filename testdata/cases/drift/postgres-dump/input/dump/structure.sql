CREATE TYPE public.mood AS ENUM ('calm', 'wild');
CREATE TABLE public.horses (
    id integer NOT NULL,
    name character varying(40) DEFAULT ''::character varying NOT NULL,
    temper public.mood DEFAULT 'calm'::public.mood NOT NULL,
    coat character varying(9),
    kg numeric(6,1),
    born timestamp with time zone DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT horses_coat_check CHECK (((coat)::text = ANY ((ARRAY['bay'::character varying, 'grey'::character varying])::text[]))),
    CONSTRAINT horses_kg_check CHECK (((kg * (1000)::numeric) > ('-1'::integer)::numeric)),
    CONSTRAINT horses_name_check CHECK (((name)::text ~ '^[a-z]*$'::text))
);
CREATE SEQUENCE public.horses_id_seq AS integer;
ALTER TABLE ONLY public.horses ALTER COLUMN id SET DEFAULT nextval('public.horses_id_seq'::regclass);
ALTER TABLE ONLY public.horses ADD CONSTRAINT horses_pkey PRIMARY KEY (id);
CREATE UNIQUE INDEX horses_lower_idx ON public.horses USING btree (lower((name)::text));
