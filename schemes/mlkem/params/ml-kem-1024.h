/* FIPS 203, table 2. */
#define SET_TITLE "ML-KEM-1024"
#define RANK      4
#define ETA1      2
#define U_BITS    11
#define V_BITS    5
